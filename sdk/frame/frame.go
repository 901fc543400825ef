// Package frame puts an input's length before its code, in a way that keeps a
// damaged length from costing the decoder unbounded time or memory.
package frame

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

// MaxRatio is the most symbols that one byte of a stream may stand for.
const MaxRatio = 1 << 16

// ErrDamaged is what a decoder returns for a stream that no encoder wrote.
var ErrDamaged = errors.New("damaged stream")

// Encode appends n and what code appends, padded with zeros to keep within
// MaxRatio. An empty input is an empty stream, and code is not called.
func Encode(dst []byte, n int, code func(dst []byte) ([]byte, error)) ([]byte, error) {
	if n == 0 {
		return dst, nil
	}
	shortest := len(dst) + (n-1)/MaxRatio + 1
	dst, err := code(binary.AppendUvarint(dst, uint64(n)))
	if err != nil {
		return nil, err
	}
	return append(dst, make([]byte, max(0, shortest-len(dst)))...), nil
}

// Length returns the n given to Encode and the rest of the stream. With an error, n is 0.
func Length(src []byte) (n int, rest []byte, err error) {
	if len(src) == 0 {
		return 0, nil, nil
	}
	return Number(src, int(min(MaxRatio*int64(len(src)), math.MaxInt)))
}

// Number reads a varint of at most limit.
func Number(src []byte, limit int) (n int, rest []byte, err error) {
	x, size := binary.Uvarint(src)
	if size <= 0 || x > uint64(limit) {
		return 0, nil, ErrDamaged
	}
	return int(x), src[size:], nil
}

// AppendPart appends part after its length, so that more can follow it.
func AppendPart(dst, part []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(part))), part...)
}

// Part is the inverse of AppendPart.
func Part(src []byte) (part, rest []byte, err error) {
	n, src, err := Number(src, len(src))
	if err != nil || n > len(src) {
		return nil, nil, ErrDamaged
	}
	return src[:n:n], src[n:], nil
}

// EncodeBlocks frames what code appends for each block of src, of at most size bytes.
func EncodeBlocks(dst, src []byte, size int, code func(dst, block []byte) []byte) ([]byte, error) {
	return Encode(dst, len(src), func(dst []byte) ([]byte, error) {
		for block := range slices.Chunk(src, size) {
			dst = code(dst, block)
		}
		return dst, nil
	})
}

// DecodeBlocks is the inverse of EncodeBlocks. fill decodes one block from the
// start of src, and returns what follows it.
func DecodeBlocks(dst, src []byte, size int, fill func(block, src []byte) (rest []byte, err error)) ([]byte, error) {
	n, src, err := Length(src)
	dst = slices.Grow(dst, min(n, 8*len(src))) // a damaged length shows before it costs memory
	for ; n > 0 && err == nil; n -= size {
		start := len(dst)
		dst = slices.Grow(dst, min(n, size))[:start+min(n, size)]
		src, err = fill(dst[start:], src)
	}
	return dst, err
}
