package descent

import "stairstep/core/descent/internal/vec"

// Plain SGD on single rows has no sums to share, so each update is as short a chain
// of arithmetic as it can be.

// gather copies indexed rows side by side. Doing nothing else here lets the
// processor wait for many cache misses at once.
func (w *walker) gather(index []uint32) vec.Floats {
	rows, at := vec.Over(w.space.p.rows), vec.OverWords(index)
	if w.config.Order == Fixed {
		return rows.Skip(2 * at.At(0))
	}
	to := vec.Over(w.gathered)
	for i := 0; i < len(index); i += 8 {
		to.Set(2*i, rows.Get(2*at.At(i)))
		to.Set(2*i+2, rows.Get(2*at.At(i+1)))
		to.Set(2*i+4, rows.Get(2*at.At(i+2)))
		to.Set(2*i+6, rows.Get(2*at.At(i+3)))
		to.Set(2*i+8, rows.Get(2*at.At(i+4)))
		to.Set(2*i+10, rows.Get(2*at.At(i+5)))
		to.Set(2*i+12, rows.Get(2*at.At(i+6)))
		to.Set(2*i+14, rows.Get(2*at.At(i+7)))
	}
	return to
}

// stepSingles makes one plain update from each row of one feature, into a padded trail.
func (w *walker) stepSingles(trail []Point, rows vec.Floats) {
	scale, shift, offset, bowl := w.space.scale[1], w.space.shift[1], w.space.offset, w.space.bowl()
	a, b, rate, to := w.at[0], w.at[1], w.rate, vec.Over(trail)
	move := func(row vec.Floats) (e float64) {
		x := row.At(0)*scale + shift
		e = a - (row.At(1) + offset) + b*x
		a, b = a-rate*e, b-rate*x*e
		return e
	}
	note := func(point vec.Floats, e float64) {
		point.Put(0, a)
		point.Put(1, b)
		point.Put(2, bowl.excess(a, b))
		point.Put(3, 0.5*e*e)
	}
	for left := len(trail); left > 0; left, rows, to = left-4, rows.Skip(8), to.Skip(16) {
		note(to, move(rows))
		note(to.Skip(4), move(rows.Skip(2)))
		note(to.Skip(8), move(rows.Skip(4)))
		note(to.Skip(12), move(rows.Skip(6)))
	}
	w.at[0], w.at[1] = trail[len(trail)-1].U, trail[len(trail)-1].V
}

// stepWideSingles is stepSingles for several features, four at a time.
func (w *walker) stepWideSingles(trail []Point, index []uint32) {
	s, d, at, x := w.space, w.d, vec.Over(w.at), vec.Over(w.gradient)
	slopes, scale, shift := at.Skip(1), vec.Over(s.scale).Skip(1), vec.Over(s.shift).Skip(1)
	w.touch(vec.OverWords(index), len(index))
	for i, k := range index {
		row := w.rows.Skip(int(k) * (d + 1))
		var sum vec.Pair
		for j := 0; j < d; j += 4 {
			a, b := row.Get(j).Mul(scale.Get(j)).Add(shift.Get(j)), row.Get(j+2).Mul(scale.Get(j+2)).Add(shift.Get(j+2))
			x.Set(j, a)
			x.Set(j+2, b)
			sum = sum.Add(a.Mul(slopes.Get(j)).Add(b.Mul(slopes.Get(j + 2))))
		}
		e := at.At(0) - (row.At(d) + s.offset) + vec.Sum(sum)
		at.Put(0, at.At(0)-w.rate*e)
		for j, by := 0, vec.Both(w.rate*e); j < d; j += 4 {
			slopes.Set(j, slopes.Get(j).Sub(by.Mul(x.Get(j))))
			slopes.Set(j+2, slopes.Get(j+2).Sub(by.Mul(x.Get(j+2))))
		}
		w.note(&trail[i], 0.5*e*e)
	}
	clear(w.gradient[:d+3])
	s.centred(w.phi, w.at)
}
