package main

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// joinSegments rewrites a wasm module's data as one segment. Go's linker cuts it at
// every run of zeros, into tens of thousands of pieces whose addresses gzip cannot
// shrink. The zeros cost it almost nothing.
func joinSegments(module []byte) ([]byte, error) {
	const header, dataSection, i32Const, end = 8, 11, 0x41, 0x0B
	in, out := bytes.NewBuffer(module[header:]), bytes.Clone(module[:header])
	number := func(from *bytes.Buffer) int {
		n, _ := binary.ReadUvarint(from) // LEB128; a short module fails the checks below
		return int(n)
	}
	for in.Len() > 0 {
		id := in.Next(1)[0]
		body := in.Next(number(in))
		if id == dataSection {
			var memory []byte
			segments := bytes.NewBuffer(body)
			for range number(segments) {
				start := segments.Next(2)
				offset := number(segments)
				if !bytes.Equal(start, []byte{0, i32Const}) || !bytes.Equal(segments.Next(1), []byte{end}) {
					return nil, errors.New("the module's data is not laid out as Go's linker used to")
				}
				data := segments.Next(number(segments))
				memory = append(memory, make([]byte, max(0, offset+len(data)-len(memory)))...)
				copy(memory[offset:], data)
			}
			body = append(binary.AppendUvarint([]byte{1, 0, i32Const, 0, end}, uint64(len(memory))), memory...)
		}
		out = append(binary.AppendUvarint(append(out, id), uint64(len(body))), body...)
	}
	return out, nil
}
