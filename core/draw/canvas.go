// Package draw is the small canvas that every figure is drawn on, and the
// geometry that goes with it.
package draw

import (
	"math"
	"strconv"
)

// Canvas takes whole paths, in CSS pixels with y pointing down. It never clips:
// see [Rect.ClipLine] and [Rect.ClipArea].
type Canvas interface {
	// Fill paints the union of the path's pieces.
	Fill(Path, Color)
	// Stroke draws each piece as an open line with round ends and joins.
	Stroke(Path, Pen)
	Dots(centres Path, radius float64, color Color)
	// Text writes one line, with its baseline at the point.
	Text(Point, string, Font)
}

// Point is a position.
type Point struct{ X, Y float64 }

// Path is a list of points, cut into pieces by [Break].
type Path []Point

// Break ends one piece of a path.
var Break = Point{math.NaN(), 0}

// IsBreak reports whether p is [Break].
func (p Point) IsBreak() bool { return p.X != p.X }

// Plus is p moved by q.
func (p Point) Plus(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Minus is the way from q to p.
func (p Point) Minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Times scales p.
func (p Point) Times(k float64) Point { return Point{p.X * k, p.Y * k} }

// Toward is the given share of the way from p to q.
func (p Point) Toward(q Point, share float64) Point { return p.Plus(q.Minus(p).Times(share)) }

// Length is the distance from the origin.
func (p Point) Length() float64 { return math.Sqrt(p.X*p.X + p.Y*p.Y) }

// Pen is how a line is drawn. Dash is the length of dashes and gaps, or 0.
type Pen struct {
	Color       Color
	Width, Dash float64
}

// Font is how text is set.
type Font struct {
	Color Color
	Size  float64
	Align float64 // which part of the text is at the point: Left, Centre or Right
	Bold  bool
}

// The alignments.
const (
	Left   = 0
	Centre = 0.5
	Right  = 1
)

// Width estimates how wide text is in a sans-serif face, erring on the wide side.
func (f Font) Width(text string) (width float64) {
	for _, letter := range text {
		switch {
		case letter >= 0x2E80, letter == 'm', letter == 'w', letter == 'M', letter == 'W':
			width += 0.95
		case letter == ' ', letter == ',', letter == '.', letter == 'i', letter == 'l', letter == 't', letter == 'f':
			width += 0.33
		default:
			width += 0.6
		}
	}
	if f.Bold {
		width *= 1.08
	}
	return width * f.Size
}

// Fit shortens text with an ellipsis until it is no wider than room.
func (f Font) Fit(text string, room float64) string {
	letters := []rune(text)
	for keep := min(len(letters), 200) - 1; keep >= 0 && f.Width(text) > room; keep-- {
		text = string(letters[:keep]) + "…"
	}
	return text
}

// Aligned is the font with another alignment.
func (f Font) Aligned(align float64) Font {
	f.Align = align
	return f
}

// Color is 0xRRGGBBAA.
type Color uint32

// Faded is the colour with its opacity multiplied by share.
func (c Color) Faded(share float64) Color { return c&^0xFF | Color(float64(c&0xFF)*share+0.5) }

// Mix is the given share of the way from c to d.
func (c Color) Mix(d Color, share float64) (mixed Color) {
	for shift := 0; shift < 32; shift += 8 {
		mixed |= Color(float64(c>>shift&0xFF)*(1-share)+float64(d>>shift&0xFF)*share+0.5) << shift
	}
	return mixed
}

// Hex writes the colour for CSS, without its opacity if it is opaque.
func (c Color) Hex() string {
	digits := strconv.FormatUint(uint64(c)|1<<32, 16)[1:]
	if c&0xFF == 0xFF {
		digits = digits[:6]
	}
	return "#" + digits
}

// Shape tells things apart without colour.
type Shape int

// Outline appends the shape to a path as one piece. Shape 0 is a circle; then
// come a square, a triangle, a diamond, and more.
func (s Shape) Outline(path Path, at Point, radius float64) Path {
	form := [...]struct{ corners, turn, outer, inner float64 }{
		{16, 0, 1, 1}, {4, 0.5, 1.25, 1.25}, {3, 0, 1.4, 1.4}, {4, 0, 1.3, 1.3},
		{3, 0.5, 1.4, 1.4}, {10, 0, 1.5, 0.7}, {8, 1, 1.5, 0.65}, {5, 0, 1.15, 1.15},
	}[s%8]
	for i := range int(form.corners) + 1 {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + form.turn) / form.corners)
		reach := radius * [2]float64{form.outer, form.inner}[i%2]
		path = append(path, Point{at.X + reach*sin, at.Y - reach*cos})
	}
	return append(path, Break)
}

// Arrow is a line with a head at its end.
func Arrow(from, to Point) Path {
	length := to.Minus(from).Length()
	if !(length > 0.5) {
		return nil
	}
	back := from.Minus(to).Times(min(8, length/2) / length)
	side := Point{-back.Y, back.X}.Times(0.45)
	return Path{from, to, Break, to.Plus(back).Plus(side), to, to.Plus(back).Minus(side)}
}
