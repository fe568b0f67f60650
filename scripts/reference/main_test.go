package main

import (
	"os"
	"testing"
)

func TestTheReferenceIsUpToDate(t *testing.T) {
	if written, err := os.ReadFile("../../docs/settings.md"); err != nil || string(written) != page() {
		t.Error("docs/settings.md is out of date: run make docs", err)
	}
}
