package descent

import (
	"math"

	"stairstep/core/descent/internal/vec"
)

// Optimizer turns a batch's gradient g into a step. The rules and constants are
// PyTorch's, with momentum 0.9.
type Optimizer string

// The optimizers. The first is the default.
const (
	SGD      Optimizer = "sgd"      // g
	Momentum Optimizer = "momentum" // m ← 0.9m + g; m
	Nesterov Optimizer = "nesterov" // m ← 0.9m + g; g + 0.9m
	Adagrad  Optimizer = "adagrad"  // v ← v + g²; g / (√v + 1e-10)
	RMSProp  Optimizer = "rmsprop"  // v ← 0.99v + 0.01g²; g / (√v + 1e-8)
	Adam     Optimizer = "adam"     // m ← 0.9m + 0.1g; v ← 0.999v + 0.001g²; m̂ / (√v̂ + 1e-8)
)

// Rule is the form that all the optimizers share:
//
//	m ← KeepM·m + AddM·g
//	v ← KeepV·v + AddV·g²
//	θ ← θ − rate · (UseG·g + UseM·m) / (√v + Epsilon)
//
// A rule with no Epsilon does not divide. With Unbias, m and v are first divided
// by 1 − Keepᵗ at update t.
type Rule struct {
	KeepM, AddM, UseG, UseM float64
	KeepV, AddV, Epsilon    float64
	Unbias                  bool
}

// Rule gives the optimizer's constants.
func (o Optimizer) Rule() Rule {
	switch o {
	case Momentum:
		return Rule{KeepM: 0.9, AddM: 1, UseM: 1}
	case Nesterov:
		return Rule{KeepM: 0.9, AddM: 1, UseG: 1, UseM: 0.9}
	case Adagrad:
		return Rule{UseG: 1, KeepV: 1, AddV: 1, Epsilon: 1e-10}
	case RMSProp:
		return Rule{UseG: 1, KeepV: 0.99, AddV: 0.01, Epsilon: 1e-8}
	case Adam:
		return Rule{KeepM: 0.9, AddM: 0.1, UseM: 1, KeepV: 0.999, AddV: 0.001, Epsilon: 1e-8, Unbias: true}
	default:
		return Rule{UseG: 1}
	}
}

// state is all that a run carries from one update to the next. Its parts are
// views of one slice, so that a checkpoint is one copy.
type state struct {
	all      []float64
	at, m, v []float64
	warmth   []float64 // 1 − Keepᵗ for m and v, in a form that never turns denormal
}

func newState(d int) state {
	w := (d + 4) &^ 3
	all := make([]float64, 3*w+2)
	return state{all, all[:w], all[w : 2*w], all[2*w : 3*w], all[3*w:]}
}

// update applies the rule to the first count coordinates, and zeroes the gradient.
func (s *state) update(r *Rule, rate float64, gradient []float64, count int) {
	useG, useM, unbiasV := rate*r.UseG, rate*r.UseM, 1.0
	if warmth := vec.Over(s.warmth); r.Unbias {
		m, v := warmth.At(0)*r.KeepM+r.AddM, warmth.At(1)*r.KeepV+r.AddV
		warmth.Set(0, vec.Of(m, v))
		useM, unbiasV = useM/m, 1/math.Sqrt(v)
	}
	at, ms, vs, gs := vec.Over(s.at), vec.Over(s.m), vec.Over(s.v), vec.Over(gradient)
	for j := 0; j < count; j += 2 {
		g := gs.Get(j)
		m := ms.Get(j).Mul(vec.Both(r.KeepM)).Add(g.Mul(vec.Both(r.AddM)))
		step := g.Mul(vec.Both(useG)).Add(m.Mul(vec.Both(useM)))
		if r.Epsilon > 0 {
			v := vs.Get(j).Mul(vec.Both(r.KeepV)).Add(g.Mul(g).Mul(vec.Both(r.AddV)))
			vs.Set(j, v)
			step = step.Div(v.Sqrt().Mul(vec.Both(unbiasV)).Add(vec.Both(r.Epsilon)))
		}
		ms.Set(j, m)
		at.Set(j, at.Get(j).Sub(step))
		gs.Set(j, vec.Pair{})
	}
}
