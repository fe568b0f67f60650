//go:build js && wasm

// Command charts builds ECharts options.
package main

import (
	"stairstep/core/chart"
	"stairstep/core/errand"
	"stairstep/wasm/worker"
)

func main() {
	worker.Handle(errand.Charts, chart.Build)
	worker.Serve()
}
