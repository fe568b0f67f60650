package descent

// Work is counted in units of very roughly a nanosecond.

// callWork is the cost of starting and recording a stretch of updates.
const callWork = 100

func rowWork(d int) int { return d + 3 }

func (c *Config) updateWork(d int) int {
	switch {
	case d > 1:
		return 70 + d*d/3
	case c.Optimizer == SGD || c.Optimizer == "":
		return 6
	default:
		return 30
	}
}

// Work estimates a whole run, in the units of [Run.Advance].
func (c Config) Work(p *Problem) float64 {
	plan, perRow := c.Plan(p.n), rowWork(p.d)
	if c.Order != Fixed && len(p.rows) > 2<<20 {
		perRow += 8 // rows that miss every cache
	}
	return plan.Cost(plan.Updates(), func(ph *Phase, size int) float64 {
		if ph.Nominal == p.n || c.remembers(p, ph) {
			size = 0
		}
		return float64(size*perRow+c.updateWork(p.d)) + 2*callWork/float64(ph.Batches())
	})
}
