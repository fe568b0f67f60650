package descent

import "math"

// plainLoop is descent as a textbook writes it, with nothing shared with the engine.
type plainLoop struct {
	rows        [][]float64 // 1, x₁ … x_d
	y           []float64
	optimizer   Optimizer
	theta, m, v []float64
	t           float64
}

// newPlainLoop starts from zero, which is the same line in both spaces.
func newPlainLoop(x [][]float64, y []float64, c Config) *plainLoop {
	k, n := len(x)+1, float64(len(y))
	p := &plainLoop{y: y, optimizer: c.Optimizer, theta: make([]float64, k), m: make([]float64, k), v: make([]float64, k)}
	for range y {
		p.rows = append(p.rows, []float64{1})
	}
	for _, column := range x {
		mean, deviation := 0.0, 1.0
		if c.Standardize {
			var squares float64
			for _, v := range column {
				mean += v / n
			}
			for _, v := range column {
				squares += (v - mean) * (v - mean)
			}
			deviation = math.Sqrt(squares / n)
		}
		for i, v := range column {
			p.rows[i] = append(p.rows[i], (v-mean)/deviation)
		}
	}
	return p
}

func (p *plainLoop) residual(row int) float64 {
	e := -p.y[row]
	for j, x := range p.rows[row] {
		e += p.theta[j] * x
	}
	return e
}

func (p *plainLoop) loss() (loss float64) {
	for row := range p.rows {
		loss += p.residual(row) * p.residual(row) / float64(2*len(p.rows))
	}
	return loss
}

func (p *plainLoop) update(batch []uint32, rate, divisor float64) (batchLoss float64) {
	gradient := make([]float64, len(p.theta))
	for _, row := range batch {
		e := p.residual(int(row))
		batchLoss += e * e / (2 * divisor)
		for j, x := range p.rows[row] {
			gradient[j] += e * x / divisor
		}
	}
	p.t++
	for j, g := range gradient {
		switch p.optimizer {
		case SGD:
		case Momentum:
			p.m[j] = 0.9*p.m[j] + g
			g = p.m[j]
		case Nesterov:
			p.m[j] = 0.9*p.m[j] + g
			g += 0.9 * p.m[j]
		case Adagrad:
			p.v[j] += g * g
			g /= math.Sqrt(p.v[j]) + 1e-10
		case RMSProp:
			p.v[j] = 0.99*p.v[j] + 0.01*g*g
			g /= math.Sqrt(p.v[j]) + 1e-8
		case Adam:
			p.m[j], p.v[j] = 0.9*p.m[j]+0.1*g, 0.999*p.v[j]+0.001*g*g
			g = p.m[j] / (1 - math.Pow(0.9, p.t)) / (math.Sqrt(p.v[j]/(1-math.Pow(0.999, p.t))) + 1e-8)
		}
		p.theta[j] -= rate * g
	}
	return batchLoss
}
