package descent

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func randomColumns(seed uint64, n, d int) (x [][]float64, y []float64) {
	random := rand.New(rand.NewPCG(seed, 1))
	x, y = make([][]float64, d), make([]float64, n)
	for j := range x {
		x[j] = make([]float64, n)
		for i := range y {
			x[j][i] = random.NormFloat64() + 0.5
			y[i] += x[j][i]*float64(j%3-1) + random.NormFloat64()
		}
	}
	return x, y
}

func BenchmarkRun(b *testing.B) {
	for _, c := range []struct {
		n, d int
		Config
	}{
		{1e6, 1, Config{Batch: 32, Order: Fixed, Epochs: 200}},
		{1e6, 1, Config{Batch: 32, Epochs: 20}},
		{1e6, 1, Config{Batch: 1, Epochs: 20}},
		{1e6, 1, Config{Batch: 1, Epochs: 20, Order: Fixed}},
		{1e6, 1, Config{Batch: 1, Epochs: 5, Optimizer: Adam}},
		{130e3, 8, Config{Batch: 32, Epochs: 50}},
		{65e3, 32, Config{Batch: 32, Epochs: 50}},
		{200003, 3, Config{Batch: 1, Epochs: 5}},
		{200003, 3, Config{Batch: 45, Epochs: 20}},
		{90001, 13, Config{Batch: 50, Epochs: 20, Optimizer: Adam}},
		{997, 1, Config{Batch: 50, Epochs: 5000}},
		{150, 1, Config{Batch: 64, Epochs: 5000, Order: Fixed}},
	} {
		b.Run(fmt.Sprintf("%dx%d/batch%d/%s%s", c.n, c.d, c.Batch, c.Order, c.Optimizer), func(b *testing.B) {
			p, err := NewProblem(randomColumns(1, c.n, c.d))
			if err != nil {
				b.Fatal(err)
			}
			c.Rate = 0.001
			for b.Loop() {
				run, err := NewRun(p, c.Config)
				if err != nil {
					b.Fatal(err)
				}
				run.Finish()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*c.n*c.Epochs), "ns/row")
		})
	}
}
