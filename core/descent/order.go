package descent

import "stairstep/core/descent/internal/vec"

// The rows that a seed gives are part of the link format and must never change.
// docs/mathematics.md states the method.

// SmallTable is the most rows that are shuffled outright. Above it, an epoch's
// order is a keyed bijection, so that any batch can be found without the rest.
const SmallTable = 1 << 14

// sequence is the order of rows in one epoch.
type sequence struct {
	n     int
	order Order
	seed  uint64
	epoch int // that the tables are for, or -1
	key   uint64

	whole []uint32 // a small table's rows

	grid *grid // a large table's
}

func newSequence(n int, order Order, seed uint64) sequence {
	return sequence{n: n, order: order, seed: seed, epoch: -1}
}

// mix is the output function of SplitMix64.
func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

// Random is value i of the SplitMix64 stream with the given key.
func Random(key uint64, i int) uint64 { return mix(key + uint64(i+1)*0x9E3779B97F4A7C15) }

// below scales 32 random bits to a number under limit.
func below(random uint64, limit int) uint32 { return uint32(random >> 32 * uint64(limit) >> 32) }

// permute fills dst with a uniform permutation (Fisher–Yates, inside out).
func permute(dst []uint32, key uint64) {
	rows := vec.OverWords(dst)
	place := func(i int) {
		j := int(below(Random(key, i), i+1))
		rows.Put(i, rows.At(j))
		rows.Put(j, i)
	}
	i := 0
	for ; i+4 <= len(dst); i += 4 {
		place(i)
		place(i + 1)
		place(i + 2)
		place(i + 3)
	}
	for ; i < len(dst); i++ {
		place(i)
	}
}

func (s *sequence) prepare(epoch int) {
	if s.order == Once {
		epoch = 0
	}
	if epoch == s.epoch {
		return
	}
	s.epoch, s.key = epoch, Random(mix(s.seed), epoch)
	switch {
	case s.order == Fixed || s.order == Replace:
	case s.n <= SmallTable:
		if s.whole == nil {
			s.whole = make([]uint32, s.n)
		}
		permute(s.whole, s.key)
	default:
		if s.grid == nil {
			s.grid = newGrid(s.n)
		}
		s.grid.rekey(s.key)
	}
}

// spare is how far past its end a kernel may touch a slice. Such slices come from
// padded.
const spare = 16

func padded[T any](n int) []T { return make([]T, n, n+spare) }

// fill writes the rows at positions offset, offset+1, … of an epoch to a padded
// slice.
func (s *sequence) fill(dst []uint32, epoch, offset int) {
	s.prepare(epoch)
	switch {
	case s.order == Fixed:
		count(dst, offset)
	case s.order == Replace:
		for i := range dst {
			dst[i] = below(Random(s.key, offset+i), s.n)
		}
	case s.whole != nil:
		copy(dst, s.whole[offset:])
	default:
		s.grid.fill(dst, offset)
	}
}

// count fills a padded slice with from, from+1, …
func count(dst []uint32, from int) {
	to, next := vec.OverWords(dst), vec.LoadQuad(&[4]uint32{0, 1, 2, 3}).Add(vec.Four(uint32(from)))
	for i := 0; i < len(dst); i, next = i+16, next.Add(vec.Four(16)) {
		to.Set(i, next)
		to.Set(i+4, next.Add(vec.Four(4)))
		to.Set(i+8, next.Add(vec.Four(8)))
		to.Set(i+12, next.Add(vec.Four(12)))
	}
}
