// Package figure draws an experiment on any canvas: the fit panels, the maps with
// their loupes, and the loss strip.
//
// A picture has three layers. The backdrop changes only with the settings, the
// size or the zoom. The trail is painted onto it as playback advances. The
// foreground is drawn anew for every frame.
package figure

import (
	"stairstep/core/analysis"
	"stairstep/core/descent"
	"stairstep/core/draw"
	"stairstep/core/experiment"
	"stairstep/core/playback"
	"stairstep/core/words"
)

// Figure is an experiment laid out at one size.
type Figure struct {
	Layout
	Theme    *Theme
	Timeline playback.Timeline
	Frame    *playback.Frame
	// The values that the fit panels and the maps show.
	FitWindow, MapWindow draw.Rect

	// Sparse leaves out faint detail that changes every frame, to keep a flip book light.
	Sparse bool
	// Stair, if set, is opened up on its lane, and Theory drawn on its lane's map.
	Stair  *analysis.Stair
	Theory *analysis.Theory

	e      *experiment.Experiment
	tracks []track
}

// New lays an experiment out (see [Arrange]) and fits the windows to it.
func New(e *experiment.Experiment, frame *playback.Frame, theme *Theme, width, height float64) *Figure {
	f := &Figure{
		Layout: Arrange(width, height, len(e.Lanes), e.Settings), Theme: theme,
		Timeline: playback.NewTimeline(e), Frame: frame, e: e, tracks: make([]track, len(e.Lanes)),
	}
	f.FitWindow = f.fitWindow()
	f.FitMap()
	return f
}

// Draw paints all three layers.
func (f *Figure) Draw(c draw.Canvas) {
	f.Backdrop(c)
	f.Trail(c)
	f.Foreground(c)
}

// Backdrop paints the bottom layer, which starts the trail afresh.
func (f *Figure) Backdrop(c draw.Canvas) {
	c.Fill(draw.Rect{Max: f.Size}.Outline(), f.Theme.Paper)
	font, room := draw.Font{Color: f.Theme.Ink, Size: normal, Bold: true}, f.Headers[0].Width()-16
	if f.Headers[0].Width() >= narrowLane {
		room -= 150
	}
	for _, l := range f.e.Lanes {
		if font.Width(l.Name) > room {
			font.Size = small
		}
	}
	for lane, box := range f.Headers {
		f.Theme.Marker(c, lane, box.Min.Plus(pt(6, 11)), 4.5)
		c.Text(box.Min.Plus(pt(16, 16)), font.Fit(words.Capital(f.e.Lanes[lane].Name), room), font)
		f.tracks[lane].painted = 0
	}
	for _, panel := range f.Panels {
		if !panel.Fit.Empty() {
			f.fitBackdrop(c, panel)
		}
		if !panel.Map.Empty() {
			f.mapBackdrop(c, panel)
		}
	}
	if !f.Strip.Empty() {
		f.stripBackdrop(c)
	}
}

// Foreground paints the top layer.
func (f *Figure) Foreground(c draw.Canvas) {
	for _, panel := range f.Panels {
		if !panel.Fit.Empty() {
			f.fitForeground(c, panel)
		}
		if !panel.Map.Empty() {
			f.mapForeground(c, panel)
		}
	}
	for lane, box := range f.Headers {
		text, font, at := f.progress(lane), f.Theme.caption(), box.Min.Plus(pt(0, 32))
		if box.Width() >= narrowLane {
			font.Align, at = draw.Right, pt(box.Max.X, box.Min.Y+16)
		} else if font.Width(text) > box.Width()+8 || box.Width() < 150 {
			text = "update " + words.Count(f.Frame.Heads[lane].Update)
		}
		c.Text(at, text, font)
		if !f.Loupes[lane].Empty() {
			f.loupe(c, lane)
		}
	}
	if !f.Strip.Empty() {
		f.stripForeground(c)
	}
}

func (f *Figure) progress(lane int) string {
	l, update := f.e.Lanes[lane], f.Frame.Heads[lane].Update
	if f.blownUp(lane) {
		return "diverged at update " + words.Count(update)
	}
	epoch := 0
	if update > 0 {
		epoch = l.Batch(update).Epoch + 1
	}
	return "epoch " + words.Count(epoch) + " · update " + words.Count(update)
}

// blownUp reports whether a lane's head has reached the update where it diverged.
func (f *Figure) blownUp(lane int) bool {
	l := f.e.Lanes[lane]
	return f.Frame.Heads[lane].Update == l.Updates() && l.Result().Status == descent.Diverged
}

// axes draws the ticks and titles around a plot. The x title shares a row with
// the y title of the part below.
func (f *Figure) axes(c draw.Canvas, plot draw.Plot, xTitle, yTitle string, withY bool) {
	box, font := plot.Box, f.Theme.caption()
	var marks draw.Path
	right := box.Min.X - 6
	values, texts := labelled(plot.Window.Min.X, plot.Window.Max.X, box.Width()/70)
	for i, v := range values {
		x, half := plot.Pixel(pt(v, 0)).X, font.Width(texts[i])/2
		marks = append(marks, pt(x, box.Max.Y), pt(x, box.Max.Y+3), draw.Break)
		if x-half > right && x+half < box.Max.X+5 {
			c.Text(pt(x, box.Max.Y+15), texts[i], font.Aligned(draw.Centre))
			right = x + half + 8
		}
	}
	room := box.Width() - 12
	if withY {
		room = box.Width()*0.62 - 14
	}
	// The panel beside this one has the room to say it in full.
	if !withY || len(f.Panels) == 1 || font.Width(xTitle) <= room {
		c.Text(pt(box.Max.X, box.Max.Y+tickRow+13), font.Fit(xTitle, room)+" →", font.Aligned(draw.Right))
	}
	if withY {
		values, texts = labelled(plot.Window.Min.Y, plot.Window.Max.Y, box.Height()/42)
		for i, v := range values {
			y := plot.Pixel(pt(0, v)).Y
			marks = append(marks, pt(box.Min.X-3, y), pt(box.Min.X, y), draw.Break)
			f.yTick(c, box, y, texts[i])
		}
		f.yTitle(c, box, yTitle)
	}
	c.Stroke(append(marks, box.Inset(0.5).Outline()...), f.Theme.rule())
}

// yTick writes a label in the gutter, or inside the box if it is too long for that.
func (f *Figure) yTick(c draw.Canvas, box draw.Rect, y float64, text string) {
	font := f.Theme.caption()
	if y = max(y, box.Min.Y+4) + 4; font.Width(text) < gutter-4 {
		c.Text(pt(box.Min.X-6, y), text, font.Aligned(draw.Right))
	} else {
		f.Theme.tag(c, pt(box.Min.X-gutter+3, y), text, font)
	}
}

func (f *Figure) yTitle(c draw.Canvas, box draw.Rect, title string) {
	font := f.Theme.caption()
	room := box.Width()*0.38 + gutter - 24
	if box.Min.Y == f.Panels[0].Fit.Min.Y {
		room = max(room, f.Size.X/3) // it shares this row only with the legend
	}
	c.Text(pt(box.Min.X-gutter+10, box.Min.Y-6), "↑ "+font.Fit(title, room), font)
}

// labelled gives round values and their labels, with k, M or G where that is shorter.
func labelled(low, high, count float64) (values []float64, texts []string) {
	values = draw.Ticks(low, high, count)
	unit, suffix := 1.0, ""
	for i, next := range []string{"k", "M", "G"} {
		if size := [...]float64{1e3, 1e6, 1e9}[i]; max(-low, high) >= 10*size && high-low >= size && high-low < 1e13 {
			unit, suffix = size, next
		}
	}
	for _, v := range values {
		digits := 1
		for digits < 15 && max(words.Round(v, digits)-v, v-words.Round(v, digits)) > (high-low)/1e4 {
			digits++
		}
		if text := words.Number(v/unit, digits); v == 0 {
			texts = append(texts, text)
		} else {
			texts = append(texts, text+suffix)
		}
	}
	return values, texts
}
