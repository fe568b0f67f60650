package descent

import (
	"math"

	"stairstep/core/descent/internal/vec"
)

// maxEvenSpans is how many equal spans cover a long run. Its first updates get
// finer ones, which a log axis needs: under 128 more for each factor of e.
const maxEvenSpans = 2048

// Mark is a place on the path.
type Mark struct {
	Update int
	U, V   float64
}

// Range is the smallest and largest of some values.
type Range struct{ Low, High float64 }

// Union is the smallest range that holds both.
func (r Range) Union(s Range) Range { return Range{min(r.Low, s.Low), max(r.High, s.High)} }

// With is the smallest range that also holds v.
func (r Range) With(v float64) Range { return r.Union(Range{v, v}) }

// Span sums up the updates after the previous span, up to and including End.
// Short runs have one span for each update.
type Span struct {
	End  int
	Last Point
	// Extremes are the updates with the least U, least V, most U and most V, to
	// within a thousandth of their range.
	Extremes [4]Mark
	// The ranges are rounded outwards, by a millionth at most.
	Excess, BatchLoss Range
}

func spanWidth(from, total int) int {
	return max(1, min(from/128, (total+maxEvenSpans-1)/maxEvenSpans))
}

func spanCount(total int) int {
	return min(total, maxEvenSpans+128*int(3+math.Log1p(float64(total)/maxEvenSpans))) + 1
}

// begin starts a span that will hold the given point.
func (s *Span) begin(update int, p *Point) {
	mark := Mark{update, p.U, p.V}
	s.Last, s.Extremes = *p, [4]Mark{mark, mark, mark, mark}
	s.Excess, s.BatchLoss = Range{p.Excess, p.Excess}, Range{math.Abs(p.BatchLoss), math.Abs(p.BatchLoss)}
}

// add takes in a padded trail of the updates that follow End, and returns a bound
// on their excess, which is NaN if any is.
func (s *Span) add(trail []Point) float64 {
	last := trail[len(trail)-1]
	pad := (*[3]Point)(trail[len(trail) : len(trail)+3])
	pad[0], pad[1], pad[2] = last, last, last
	least, most, low, high := scan(trail)
	for _, tag := range [...]uint32{0, least.GetElem(1), least.GetElem(3), most.GetElem(1), most.GetElem(3)} {
		i := min(int(tag%blockRows), len(trail)-1)
		s.Consider(Mark{s.End + i + 1, trail[i].U, trail[i].V})
	}
	s.Excess.widen(low.GetElem(1), high.GetElem(1))
	s.BatchLoss.widen(low.GetElem(3), high.GetElem(3))
	s.End, s.Last = s.End+len(trail), last
	return ceiling(high.GetElem(1))
}

// scan finds extremes with no branches, from the high words of the floats, which
// order as their magnitudes do, negative numbers last. In least and most, the word
// is of the distance from the first point, and its low bits are the point's index.
func scan(trail []Point) (least, most, low, high vec.Quad) {
	points := vec.Over(trail)
	origin, index, one := points.Get(0), vec.Four(0), vec.Four(1)
	keep, sign := vec.Four(^uint32(blockRows-1)), vec.Four(1<<31)
	low = vec.Four(math.MaxUint32)
	for i := 0; i < 4*len(trail); i += 16 {
		p := points.Skip(i)
		a := vec.Bits(p.Get(0).Sub(origin)).And(keep).Add(index)
		index = index.Add(one)
		b := vec.Bits(p.Get(4).Sub(origin)).And(keep).Add(index)
		index = index.Add(one)
		c := vec.Bits(p.Get(8).Sub(origin)).And(keep).Add(index)
		index = index.Add(one)
		d := vec.Bits(p.Get(12).Sub(origin)).And(keep).Add(index)
		index = index.Add(one)
		least = least.Max(a.Max(b).Max(c.Max(d)))
		most = most.Max(a.Xor(sign).Max(b.Xor(sign)).Max(c.Xor(sign).Max(d.Xor(sign))))
		a, b, c, d = vec.Bits(p.Get(2).Abs()), vec.Bits(p.Get(6).Abs()), vec.Bits(p.Get(10).Abs()), vec.Bits(p.Get(14).Abs())
		low, high = low.Min(a.Min(b).Min(c.Min(d))), high.Max(a.Max(b).Max(c.Max(d)))
	}
	return least, most, low, high
}

// Consider makes a mark one of the extremes, if it lies beyond them.
func (s *Span) Consider(m Mark) {
	e := &s.Extremes
	if m.U < e[0].U {
		e[0] = m
	} else if m.U > e[2].U {
		e[2] = m
	}
	if m.V < e[1].V {
		e[1] = m
	} else if m.V > e[3].V {
		e[3] = m
	}
}

func (r *Range) widen(low, high uint32) {
	if v := math.Float64frombits(uint64(low) << 32); v < r.Low {
		r.Low = v
	}
	if v := ceiling(high); v > r.High {
		r.High = v
	}
}

// ceiling is the largest float with the given high word.
func ceiling(word uint32) float64 { return math.Float64frombits(uint64(word)<<32 | math.MaxUint32) }
