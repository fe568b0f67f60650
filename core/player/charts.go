package player

import (
	"slices"

	"stairstep/core/analysis"
	"stairstep/core/descent"
	"stairstep/core/errand"
)

// Charts is the state of the loss charts.
type Charts struct {
	Metric            string
	Apart, LogX, LogY bool

	zoom   *descent.Range
	stale  bool
	curves drawing
}

// drawing is charts that the chart tool draws, one request at a time.
type drawing struct {
	options []string
	cancel  func()
}

// redraw gives a drawing as it stands. If it is stale, and the last request is not
// still out, it asks for a new one.
func (p *Player) redraw(d *drawing, stale *bool, request func() errand.Chart) []string {
	if !*stale || d.cancel != nil {
		return d.options
	}
	var options []string
	*stale = false
	chart := request()
	chart.Theme, chart.Font, chart.Narrow = p.Theme, p.Surroundings.Font, p.room.X < 560
	d.cancel = p.host.Call(errand.Charts, chart, &options, nil, func(err error) {
		if d.cancel, p.Stale = nil, true; p.Fail(err, Way{"Try again", func() { p.Trouble, *stale = nil, true }}) == nil {
			d.options = options
		}
	})
	return d.options
}

// LossCharts gives the charts' ECharts options, and asks for new ones if they are
// out of date.
func (p *Player) LossCharts() []string {
	return p.redraw(&p.Charts.curves, &p.Charts.stale, func() errand.Chart {
		e, c := p.Experiment, &p.Charts
		reach := p.chartRange()
		view := analysis.View{Metric: c.Metric, From: reach.Low, To: reach.High, LogX: c.LogX, LogY: c.LogY, Columns: int(max(200, min(p.room.X/2.5, 500)))}
		if c.Apart {
			view.Columns = 200
		}
		metric := analysis.Metrics[slices.IndexFunc(analysis.Metrics, func(m analysis.Metric) bool { return m.Name == c.Metric })]
		chart := errand.Chart{Apart: c.Apart, View: view, XLabel: e.Clock.ChartAxis(), YLabel: metric.Label + ", predicting " + e.Data.Name(len(e.Data.X))}
		for _, l := range e.Lanes {
			chart.Curves = append(chart.Curves, errand.Curve{Name: l.Name, Batch: l.Config().Batch, Points: analysis.Curve(e, l, view), Diverged: l.Result().Status == descent.Diverged})
		}
		return chart
	})
}

func (p *Player) chartRange() descent.Range {
	e := p.Experiment
	reach := descent.Range{High: e.End()}
	if p.Charts.zoom != nil {
		reach = *p.Charts.zoom
	}
	if p.Charts.LogX {
		reach.Low = min(max(reach.Low, e.Clock.At(e.Busiest().Plan(), 1)), reach.High*(1-1e-12))
	}
	return reach
}

// Rechart is called after a field of Charts has changed.
func (p *Player) Rechart() { p.Charts.stale, p.Stale = true, true }

// ChartsZoomed reports whether the charts show only part of the run.
func (p *Player) ChartsZoomed() bool { return p.Charts.zoom != nil }

// ZoomCharts shows the readings from low to high, but at least a few updates.
func (p *Player) ZoomCharts(low, high float64) {
	e := p.Experiment
	span := min(max(high-low, 6*e.Clock.At(e.Busiest().Plan(), 1)), e.End())
	low = max(0, min((low+high-span)/2, e.End()-span))
	if p.Charts.zoom = nil; span < e.End() {
		p.Charts.zoom = &descent.Range{Low: low, High: low + span}
	}
	p.Rechart()
}

// MagnifyCharts zooms around the playhead, if it is in view.
func (p *Player) MagnifyCharts(factor float64) {
	reach, centre := p.chartRange(), p.Reading()
	if centre < reach.Low || centre > reach.High {
		centre = (reach.Low + reach.High) / 2
	}
	half := (reach.High - reach.Low) / factor / 2
	p.ZoomCharts(centre-half, centre+half)
}
