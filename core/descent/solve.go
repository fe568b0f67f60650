package descent

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack/gonum"
)

// A feature counts as redundant when the ones before it explain all but this
// share of its variance.
const redundant = 1e-12

var linalg gonum.Implementation

// solve finds the minimum from the normal equations of the centred columns, by
// Cholesky factorization.
func (p *Problem) solve() error {
	k, w, n := p.d+1, width(p.d), float64(p.n)
	p.root, p.best = make([]float64, w*w), make([]float64, w)
	for i := range k {
		for j := range i + 1 {
			p.root[i*w+j] = p.sums[i*w+j] / n
		}
		p.best[i] = p.sums[i*w+k] / n
	}
	// On failure the factorization leaves the offending pivot, zero or negative, on the diagonal.
	linalg.Dpotf2(blas.Lower, k, p.root, w)
	for j := range p.d {
		if share := p.root[(j+1)*w+j+1] / p.Deviation(j); share <= 0 || share*share < redundant {
			return &ColumnError{j, "repeats or is a linear combination of the columns before it (they are collinear), so no single line is best"}
		}
	}
	linalg.Dpotrs(blas.Lower, k, 1, p.root, w, p.best, 1)
	p.raw, p.standardized = newSpace(p, false), newSpace(p, true)
	return nil
}

// inverseRoot is L⁻¹, laid out like root.
func (p *Problem) inverseRoot() []float64 {
	inverse := append([]float64(nil), p.root...)
	linalg.Dtrti2(blas.Lower, blas.NonUnit, p.d+1, inverse, width(p.d))
	return inverse
}

// topEigenvalue is the largest eigenvalue of a symmetric matrix.
func topEigenvalue(matrix [][]float64) float64 {
	k := len(matrix)
	flat := make([]float64, 0, k*k)
	for _, row := range matrix {
		flat = append(flat, row...)
	}
	// These two steps are what Dsyev does for eigenvalues alone, at a third of its weight.
	values, beside := make([]float64, k), make([]float64, k)
	linalg.Dsytd2(blas.Upper, k, flat, k, values, beside, make([]float64, k))
	linalg.Dsterf(k, values, beside)
	return values[k-1]
}
