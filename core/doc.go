// Package core holds everything in Stairstep that decides anything, with no browser in
// it. docs/architecture.md maps its packages.
package core
