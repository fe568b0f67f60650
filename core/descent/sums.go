package descent

import (
	"math/bits"

	"stairstep/core/descent/internal/vec"
)

// A batch's gradient depends on its rows only through their sums of products.
// Where a batch comes round again, an update from its sums costs the same
// whatever its size.

// sumRows adds Σccᵀ over the indexed rows to sums, where c = (1, x₁ … x_d, y),
// centred. The matrix's rows are width(d) apart; cells past y mean nothing.
func (p *Problem) sumRows(sums []float64, index []uint32) {
	w := width(p.d)
	sums[0] += float64(len(index))
	for i := 0; i < len(index); i += 4 {
		row := func(k int) vec.Floats { return vec.Over(p.rows).Skip(int(index[min(i+k, len(index)-1)]) * (p.d + 1)) }
		present := weights(len(index) - i)
		r0, r1, r2, r3, m1, m2, m3 := row(0), row(1), row(2), row(3), present.At(1), present.At(2), present.At(3)
		c0, c1, c2, c3 := 1.0, m1, m2, m3
		for a := 0; ; a++ {
			to := vec.Over(sums).Skip(a*w + 1)
			for j := max(a-1, 0); j <= p.d; j += 2 {
				left := r0.Get(j).Mul(vec.Both(c0)).Add(r1.Get(j).Mul(vec.Both(c1)))
				right := r2.Get(j).Mul(vec.Both(c2)).Add(r3.Get(j).Mul(vec.Both(c3)))
				to.Set(j, to.Get(j).Add(left.Add(right)))
			}
			if a > p.d {
				break
			}
			c0, c1, c2, c3 = r0.At(a), r1.At(a)*m1, r2.At(a)*m2, r3.At(a)*m3
		}
	}
	for a := range p.d + 2 {
		for b := range a {
			sums[a*w+b] = sums[b*w+a]
		}
	}
}

// The shapes of matrix that product takes.
const (
	square     = 0
	triangular = 1 // lower
)

// product sets dst to matrixᵀφ − less, over the first d + 1 rows and columns,
// and returns |dst|². It works in tiles of four by four.
func product(dst, matrix, phi, less vec.Floats, d, shape int) float64 {
	var squares vec.Pair
	w := width(d)
	for j := 0; j <= d; j += 4 {
		left, right := vec.Pair{}.Sub(less.Get(j)), vec.Pair{}.Sub(less.Get(j+2))
		for i := j * shape; i <= d; i += 4 {
			m, by := matrix.Skip(i*w+j), phi.Skip(i)
			m1, m2, m3 := m.Skip(w), m.Skip(2*w), m.Skip(3*w)
			a, b, c, e := vec.Both(by.At(0)), vec.Both(by.At(1)), vec.Both(by.At(2)), vec.Both(by.At(3))
			left = left.Add(add4(m.Get(0).Mul(a), m1.Get(0).Mul(b), m2.Get(0).Mul(c), m3.Get(0).Mul(e)))
			right = right.Add(add4(m.Get(2).Mul(a), m1.Get(2).Mul(b), m2.Get(2).Mul(c), m3.Get(2).Mul(e)))
		}
		dst.Set(j, left)
		dst.Set(j+2, right)
		squares = squares.Add(left.Mul(left).Add(right.Mul(right)))
	}
	return vec.Sum(squares)
}

// pullFromSums sets pull to Σ error·(1, x) over a batch, from its sums, and
// returns Σ error².
func pullFromSums(pull, sums, phi []float64, d int) float64 {
	withY := sums[(d+1)*width(d):]
	product(vec.Over(pull), vec.Over(sums), vec.Over(phi), vec.Over(withY), d, square)
	var squares vec.Pair
	for j := 0; j <= d; j += 2 {
		squares = squares.Add(vec.Over(phi).Get(j).Mul(vec.Over(pull).Get(j).Sub(vec.Over(withY).Get(j))))
	}
	return vec.Sum(squares) + withY[d+1]
}

var ones = [...]float64{1, 1, 1, 1, 0, 0, 0}

// weights is 1 for each of the next four rows that exists, and 0 for the rest.
func weights(left int) vec.Floats { return vec.Over(ones[:]).Skip(4 - least(left, 4)) }

// least is min without a branch.
func least(a, b int) int { return b + (a-b)&((a-b)>>(bits.UintSize-1)) }
