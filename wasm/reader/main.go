//go:build js && wasm

// Command reader reads text files and saved figures, and packs tables for links.
package main

import (
	"stairstep/core/errand"
	"stairstep/core/experiment"
	"stairstep/core/intake"
	"stairstep/core/saved"
	"stairstep/wasm/worker"
)

func main() {
	worker.Handle(errand.ReadText, func(request errand.Read) (errand.Loaded, error) {
		return intake.Read(worker.Open(request.File), request)
	})
	worker.Handle(errand.Unpack, func(text string) (loaded errand.Loaded, err error) {
		loaded.Table, err = saved.Unpack(text)
		return loaded, err
	})
	worker.Handle(errand.Pack, func(figure errand.Figure) (string, error) {
		data, _, err := experiment.Gather(figure.Settings, figure.Table)
		if err != nil {
			return "", err
		}
		return saved.Pack(data)
	})
	worker.Serve()
}
