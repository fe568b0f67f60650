//go:build !(wasm && goexperiment.simd)

package vec

import "math"

// Pair is two float64 lanes. Its methods mirror archsimd.Float64x2.
type Pair struct{ a, b float64 }

// Load reads both lanes from memory.
func Load(from *[2]float64) Pair { return Pair{from[0], from[1]} }

// Both puts x in both lanes.
func Both(x float64) Pair { return Pair{x, x} }

// StoreArray writes both lanes to memory.
func (p Pair) StoreArray(to *[2]float64) { to[0], to[1] = p.a, p.b }

// Add is p + q, lane by lane.
func (p Pair) Add(q Pair) Pair { return Pair{p.a + q.a, p.b + q.b} }

// Sub is p − q, lane by lane.
func (p Pair) Sub(q Pair) Pair { return Pair{p.a - q.a, p.b - q.b} }

// Mul is p × q, lane by lane. The conversions forbid fusing it with an add,
// which wasm cannot do.
func (p Pair) Mul(q Pair) Pair { return Pair{float64(p.a * q.a), float64(p.b * q.b)} }

// Div is p / q, lane by lane.
func (p Pair) Div(q Pair) Pair { return Pair{p.a / q.a, p.b / q.b} }

// Sqrt is the square root of each lane.
func (p Pair) Sqrt() Pair { return Pair{math.Sqrt(p.a), math.Sqrt(p.b)} }

// GetElem is lane i.
func (p Pair) GetElem(i uint8) float64 {
	if i == 0 {
		return p.a
	}
	return p.b
}

// SetElem is p with lane i replaced.
func (p Pair) SetElem(i uint8, x float64) Pair {
	if i == 0 {
		return Pair{x, p.b}
	}
	return Pair{p.a, x}
}

// Abs is the magnitude of each lane.
func (p Pair) Abs() Pair { return Pair{math.Abs(p.a), math.Abs(p.b)} }
