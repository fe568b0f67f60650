//go:build js && wasm

// Command player is the engine behind <stair-step>. One instance serves every figure
// on a page. In a worker, it runs the races of a sweep.
package main

import (
	"syscall/js"

	"stairstep/core/errand"
	"stairstep/wasm/worker"
)

func main() {
	if worker.Inside() {
		worker.Handle(errand.Race, new(errand.Racer).Race)
		worker.Serve()
	}
	js.Global().Call("started", js.FuncOf(func(_ js.Value, args []js.Value) any { return mount(args[0]).entry }))
	select {}
}
