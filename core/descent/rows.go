package descent

import "stairstep/core/descent/internal/vec"

// stepRows makes one update from each run of size indexed rows. While a large
// batch is incomplete the trail is empty, and its rows only add to the pull.
func (w *walker) stepRows(trail []Point, index []uint32, size int, divisor float64) {
	for i := 0; len(index) > 0; i, index = i+1, index[size:] {
		w.pullFromRows(index[:size])
		if len(trail) > 0 {
			w.step(&trail[i], 1/divisor)
		}
	}
}

// pullFromRows adds Σ error·(1, x) over the indexed rows to the pull, in tiles of
// four rows by eight features. The index is followed by three more valid rows,
// which get no weight, and features past the last meet zeros in φ.
func (w *walker) pullFromRows(index []uint32) {
	phi, pull, at := vec.Over(w.phi), vec.Over(w.pull), vec.OverWords(index)
	rows, d := vec.Over(w.space.p.rows), w.space.p.d
	var total, squares vec.Pair
	for left := len(index); left > 0; left, at = left-4, at.Skip(4) {
		r0, r1, r2, r3 := rows.Skip(at.At(0)*(d+1)), rows.Skip(at.At(1)*(d+1)), rows.Skip(at.At(2)*(d+1)), rows.Skip(at.At(3)*(d+1))
		var s0, s1, s2, s3 vec.Pair
		for j := 0; j < d; j += 8 {
			by := phi.Skip(j + 1)
			a, b, c, e := by.Get(0), by.Get(2), by.Get(4), by.Get(6)
			dot := func(x vec.Floats) vec.Pair {
				return x.Get(0).Mul(a).Add(x.Get(2).Mul(b)).Add(x.Get(4).Mul(c).Add(x.Get(6).Mul(e)))
			}
			s0, s1, s2, s3 = s0.Add(dot(r0.Skip(j))), s1.Add(dot(r1.Skip(j))), s2.Add(dot(r2.Skip(j))), s3.Add(dot(r3.Skip(j)))
		}
		level, present := vec.Both(phi.At(0)), weights(left)
		e01 := vec.Of(vec.Sum(s0)-r0.At(d), vec.Sum(s1)-r1.At(d)).Add(level).Mul(present.Get(0))
		e23 := vec.Of(vec.Sum(s2)-r2.At(d), vec.Sum(s3)-r3.At(d)).Add(level).Mul(present.Get(2))
		total, squares = total.Add(e01.Add(e23)), squares.Add(e01.Mul(e01).Add(e23.Mul(e23)))
		e0, e1, e2, e3 := vec.Both(e01.GetElem(0)), vec.Both(e01.GetElem(1)), vec.Both(e23.GetElem(0)), vec.Both(e23.GetElem(1))
		for j := 0; j < d; j += 8 {
			to, x0, x1, x2, x3 := pull.Skip(j+1), r0.Skip(j), r1.Skip(j), r2.Skip(j), r3.Skip(j)
			add := func(k int) {
				to.Set(k, to.Get(k).Add(x0.Get(k).Mul(e0).Add(x1.Get(k).Mul(e1)).Add(x2.Get(k).Mul(e2).Add(x3.Get(k).Mul(e3)))))
			}
			add(0)
			add(2)
			add(4)
			add(6)
		}
	}
	pull.Put(0, pull.At(0)+vec.Sum(total))
	w.squares += vec.Sum(squares)
}

// step spends the pull on one update, and brings φ up to date.
func (w *walker) step(point *Point, share float64) {
	s, d := w.space, w.space.p.d
	pull, scale, shift := vec.Over(w.pull), vec.Over(s.scale), vec.Over(s.shift)
	// Plain SGD adds the step to θ; other rules want the gradient itself.
	into, by := vec.Over(w.at), vec.Both(-w.rate*share)
	if !w.plain {
		into, by = vec.Over(w.gradient), vec.Both(share)
	}
	for j, level := 0, vec.Both(pull.At(0)); j <= d; j += 4 {
		into.Set(j, into.Get(j).Add(pull.Get(j).Mul(scale.Get(j)).Add(level.Mul(shift.Get(j))).Mul(by)))
		into.Set(j+2, into.Get(j+2).Add(pull.Get(j+2).Mul(scale.Get(j+2)).Add(level.Mul(shift.Get(j+2))).Mul(by)))
		pull.Set(j, vec.Pair{})
		pull.Set(j+2, vec.Pair{})
	}
	if !w.plain {
		w.update(&w.rule, w.rate, w.gradient, d+1)
	}
	s.centred(w.phi, w.at)
	point.Excess = product(w.scratch, s.p.root, w.phi, s.p.rootBest, d, triangular) / 2
	point.U, point.V = vec.Over(w.at).At(w.config.Watch[0]), vec.Over(w.at).At(w.config.Watch[1])
	point.BatchLoss, w.squares = 0.5*share*w.squares, 0
}
