// Package errand names the jobs that the player hands to its host, most of them to
// run off the main thread, and the shapes of their requests and replies.
package errand

import (
	"stairstep/core/analysis"
	"stairstep/core/dataset"
	"stairstep/core/descent"
	"stairstep/core/draw"
	"stairstep/core/experiment"
	"stairstep/core/figure"
	"stairstep/core/settings"
	"stairstep/core/words"
)

// Job is a method of a tool. Every tool but "page" is a wasm module in a worker,
// fetched when it is first needed.
type Job struct{ Tool, Method string }

// The jobs, with their request and reply.
var (
	Fetch  = Job{"page", "fetch"}  // Download → File
	Copy   = Job{"page", "copy"}   // string
	Save   = Job{"page", "save"}   // File
	Bundle = Job{"page", "bundle"} // Page → File

	ReadText     = Job{"reader", "read"}   // Read → Loaded
	ReadWorkbook = Job{"sheets", "read"}   // Read → Loaded
	Unpack       = Job{"reader", "unpack"} // string → Loaded
	Pack         = Job{"reader", "pack"}   // Figure → string

	Race   = Job{"player", "race"}   // Heats → [][]descent.Outcome
	Charts = Job{"charts", "build"}  // Chart → []string, each an ECharts option
	Export = Job{"export", "export"} // Picture → File
)

// The limits on data that travels with a figure.
const (
	// MaxLinkLength is the longest link that is written. Some browsers and most
	// sites refuse much more.
	MaxLinkLength = 60_000
	// MaxOpenLength is the longest link that is read.
	MaxOpenLength = 2_000_000
	// MaxStoredCells is the most data that a saved figure or a single file holds.
	MaxStoredCells = 4_000_000
)

// File is a blob that only the host can look inside.
type File struct {
	Blob any
	Name string
	Size int
}

// Download asks for a URL, if it is no larger than Limit.
type Download struct {
	Address string
	Limit   int
}

// Read asks for a file as a table.
type Read struct {
	File           File
	Sheet, Decimal string
}

// Loaded is what a file held.
type Loaded struct {
	Table *dataset.Table
	// Settings is set if the file was a saved figure, which need not have a table.
	Settings settings.Settings
	// Workbook says that the file is for ReadWorkbook.
	Workbook bool
}

// Figure is enough to repeat an experiment: see experiment.Open.
type Figure struct {
	Settings settings.Settings
	Table    *dataset.Table
}

// Heats asks for races on a figure's data. Requests with one serial have the same data.
type Heats struct {
	Serial int
	Figure Figure
	Heats  []analysis.Heat
}

// Outcomes answers Heats.
type Outcomes = [][]descent.Outcome

// Picture asks for a figure in one of the export formats.
type Picture struct {
	Format string
	Figure Figure
	Theme  figure.Theme
	Font   string // a CSS font family
	// Share is how far along the timeline a still is, and Map its zoom, if any.
	Share float64
	Map   draw.Rect
	// The size is in pixels and Seconds is an animation's length; 0 is the usual.
	Width, Height, Seconds float64
}

// Page asks for an HTML document with the script and the named assets inside.
type Page struct {
	Document File
	Assets   []string
}

// Chart is everything that the chart tool needs.
type Chart struct {
	Theme  figure.Theme
	Font   string
	Narrow bool
	// Either Curves, for one chart or one each...
	Curves []Curve
	Apart  bool
	View   analysis.View
	XLabel string
	// ...or a sweep's heat map and its tuned costs.
	Sweep  *Sweep
	YLabel string
}

// Curve is one lane's part of a chart.
type Curve struct {
	Name     string
	Points   []float64 // x, y, x, y, …
	Batch    int
	Diverged bool
}

// Sweep is a sweep, priced by a clock.
type Sweep struct {
	Sizes    []string
	Rates    []float64
	Cells    []Cell
	Tuned    []Cell // each size at its best rate
	Best     Cell
	Critical string
	Limit    float64
}

// Cell is a place in a sweep's grid.
type Cell struct {
	Size, Rate int // indexes
	Status     descent.Status
	Cost       float64 // if it settled
	Short      string  // the cost, or a mark, for the cell itself
	Long       string  // for a tooltip
}

// Format is something that a figure can be exported as.
type Format struct{ Name, Label, Extension, Help string }

// Formats lists the exports.
var Formats = []Format{
	{"png", "PNG", "png", "This moment, for any site"},
	{"svg", "SVG", "svg", "This moment, sharp at any size"},
	{"animated-svg", "Animated SVG", "svg", "Light; for a README or a poster"},
	{"gif", "GIF", "gif", "Ten seconds, for Medium or Substack"},
	{"webm", "WebM", "webm", "The whole run as video"},
	{"html", "Single file", "html", "Interactive, and works offline"},
	{"json", "JSON", "json", "Drop it here to restore everything"},
	{"csv", "CSV", "csv", "The paths and losses"},
	{"python", "NumPy script", "py", "Repeats the runs"},
}

// CheckSize refuses data that is too large to store with a figure.
func CheckSize(data *experiment.Data) error {
	if cells := data.Problem.Rows() * (len(data.X) + 1); cells > MaxStoredCells {
		return words.Error("this format holds its data, and {} cells are past its limit of {}", cells, MaxStoredCells)
	}
	return nil
}
