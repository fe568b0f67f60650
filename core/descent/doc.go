// Package descent fits a linear model by batch, mini-batch or stochastic
// gradient descent, which are one algorithm with different batch sizes.
//
// For n rows the prediction is ŷ = θ₀ + Σ θⱼxⱼ and the loss is Σ(ŷ − y)² / 2n.
// A [Problem] holds the rows and their exact least-squares minimum. A [Run]
// descends on it as a [Config] says, and knows the loss on all rows after every
// update.
//
// Long work comes in slices: Advance does about as much as it is asked to and
// returns. A run keeps a bounded summary of its path ([Span]) and recomputes
// any part of it on demand ([Replay]), bit for bit.
//
// A Problem may be shared between goroutines. A Run and its replays may not.
package descent
