package descent

import (
	"math"
	"sort"

	"stairstep/core/words"
)

// Replay recomputes windows of a run from its checkpoints. It can be aimed any
// number of times, and reuses its memory.
type Replay struct {
	run      *Run
	walker   *walker
	from, to int
	points   []Point
	trail    []Point
}

// Replay makes a replay, aimed at the start.
func (r *Run) Replay() *Replay {
	p := &Replay{run: r, walker: newWalker(r.course), trail: padded[Point](len(r.trail))}
	p.jump(0)
	return p
}

// Aim chooses the window: the points after from, from+1, … to updates, where
// the point after 0 updates is the start.
func (p *Replay) Aim(from, to int) error {
	if from < 0 || from > to || to > p.run.Updates() {
		return words.Error("updates {} to {} are not among the {} that the run has made", from, to, p.run.Updates())
	}
	p.from, p.to, p.points = from, to, p.points[:0]
	p.jump(p.run.SpanAt(from+1) - 1)
	return nil
}

// Next moves a complete window on to the one update after it, and completes that. It
// reports false at the end of the run.
func (p *Replay) Next() bool {
	if p.to == p.run.Updates() {
		return false
	}
	p.to++
	p.from, p.points = p.to, p.points[:0]
	return p.Advance(math.MaxInt)
}

// SpanAt is the index of the span that holds an update, or the number of spans
// if none does.
func (r *Run) SpanAt(update int) int {
	return sort.Search(len(r.spans), func(i int) bool { return r.spans[i].End >= update })
}

// jump goes to the end of a span.
func (p *Replay) jump(span int) {
	s := &p.run.spans[span]
	p.walker.restore(s.End, p.run.checkpoint(span))
	if s.End >= p.from {
		p.points = append(p.points, s.Last)
	}
}

// Advance does about the given work (see [Run.Advance]) and reports whether the
// window is complete.
func (p *Replay) Advance(work int) bool {
	w := p.walker
	for work > 0 && w.updates < p.to {
		if span := p.run.SpanAt(w.updates + 1); p.run.spans[span].End == w.updates+1 {
			p.jump(span)
			continue
		}
		trail, cost := w.walk(p.trail[:min(len(p.trail), p.to-w.updates)])
		skip := min(len(trail), max(0, p.from-(w.updates-len(trail)+1)))
		p.points = append(p.points, trail[skip:]...)
		work -= cost + callWork
	}
	return w.updates == p.to
}

// Points is the window so far. It is valid until the next Aim.
func (p *Replay) Points() []Point { return p.points }

// At is the coordinates that the replay has reached.
func (p *Replay) At() []float64 { return append([]float64(nil), p.walker.at[:p.run.space.p.d+1]...) }

// Step is one update in full.
type Step struct {
	Batch
	Before, After   []float64 // coordinates in the run's Space
	Theta           []float64 // After, in the data's units
	Loss, BatchLoss float64
}

// Step replays update k, counted from 1.
func (r *Run) Step(k int) (Step, error) {
	if k < 1 || k > r.Updates() {
		return Step{}, words.Error("there is no update {}: the run has made {}", k, r.Updates())
	}
	p, step := r.Replay(), Step{Batch: r.Batch(k)}
	for i, at := range []*[]float64{&step.Before, &step.After} {
		if err := p.Aim(k-1+i, k-1+i); err != nil {
			return Step{}, err
		}
		p.Advance(math.MaxInt)
		*at = p.At()
	}
	step.Theta, step.Loss, step.BatchLoss = r.space.Theta(step.After), r.space.p.minimum+p.points[0].Excess, max(0, p.points[0].BatchLoss)
	return step, nil
}

// Batch says which part of its epoch an update uses.
type Batch struct {
	Epoch, Index  int // from 0
	Batches       int // in that epoch
	Offset, Size  int // positions in the epoch's order of rows
	Rate, Divisor float64
	Full          bool // every row once, whatever the order
}

// Batch describes update k, counted from 1.
func (r *Run) Batch(k int) Batch {
	phase, epoch, index := r.plan.Place(max(k-1, 0))
	ph := &r.plan[phase]
	offset, size, _ := ph.Batch(index)
	return Batch{
		Epoch: epoch, Index: index, Batches: ph.Batches(), Offset: offset, Size: size,
		Rate: r.config.Rate * r.config.Schedule.Factor(epoch, r.config.Epochs), Divisor: r.config.divisor(ph, size),
		Full: ph.Nominal == r.space.p.n,
	}
}

// Rows lists a batch's rows, counted from 0: all of them, or the first limit.
func (p *Replay) Rows(b Batch, limit int) []uint32 {
	rows, order := padded[uint32](max(0, min(b.Size, limit))), &p.walker.order
	if b.Full {
		order = &sequence{order: Fixed}
	}
	order.fill(rows, b.Epoch, b.Offset)
	return rows
}
