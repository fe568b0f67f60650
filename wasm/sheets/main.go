//go:build js && wasm

// Command sheets reads xlsx workbooks.
package main

import (
	"stairstep/core/errand"
	"stairstep/core/intake"
	"stairstep/core/table/xlsx"
	"stairstep/wasm/worker"
)

func main() {
	worker.Handle(errand.ReadWorkbook, func(request errand.Read) (errand.Loaded, error) {
		return intake.With(xlsx.Read, worker.Open(request.File), request)
	})
	worker.Serve()
}
