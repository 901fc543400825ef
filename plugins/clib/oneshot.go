package clib

import (
	"encoding/binary"
	"fmt"
	"runtime"
	"slices"

	"github.com/entrobench/entrobench/sdk/frame"
)

// A call codes all of src into dst, and returns the number of bytes written.
type call func(dst, src []byte) (int, error)

// A oneShot is a library that codes a whole input in one call, into a buffer
// whose size is known beforehand.
type oneShot struct {
	encode, decode call
	// bound returns the most bytes that encoding n bytes can give.
	bound func(n int) int
	// length reads the original length from a stream. If it is nil, the stream
	// does not state it, and it is stored before the stream as a varint.
	length func(stream []byte) (int, error)
}

// maxLength is the longest input of a oneShot, and so the most that a stream may claim.
const maxLength = 16 << 30

// vouched stands before a stored length that is over frame.MaxRatio times its
// stream. Any other such length is damage, and is refused before it costs the
// decoder time or memory. No varint is written as these bytes.
const vouched = "\x80\x00"

func plausible(length uint64, stream []byte) bool {
	return length <= frame.MaxRatio*uint64(len(stream))
}

func (o *oneShot) Encode(dst, src []byte) ([]byte, error) {
	start := len(dst)
	if o.length == nil {
		dst = binary.AppendUvarint(dst, uint64(len(src)))
	}
	streamStart := len(dst)
	dst, err := appendCall(dst, o.bound(len(src)), o.encode, src)
	if err == nil && o.length == nil && !plausible(uint64(len(src)), dst[streamStart:]) {
		dst = slices.Insert(dst, start, []byte(vouched)...)
	}
	return dst, err
}

func (o *oneShot) Decode(dst, src []byte) ([]byte, error) {
	length, stream, err := o.originalLength(src)
	if err != nil {
		return nil, err
	}
	out, err := appendCall(dst, length, o.decode, stream)
	if err == nil && len(out) != len(dst)+length {
		return nil, fmt.Errorf("the library wrote %d bytes, and the original had %d", len(out)-len(dst), length)
	}
	return out, err
}

func (o *oneShot) originalLength(src []byte) (length int, stream []byte, err error) {
	if o.length != nil {
		length, err = o.length(src)
		return length, src, err
	}
	trusted := len(src) >= len(vouched) && string(src[:len(vouched)]) == vouched
	if trusted {
		src = src[len(vouched):]
	}
	stored, size := binary.Uvarint(src)
	if size <= 0 || stored > maxLength || !trusted && !plausible(stored, src[size:]) {
		return 0, nil, frame.ErrDamaged
	}
	return int(stored), src[size:], nil
}

// appendCall lets the library write straight after dst, so that no copy is timed.
func appendCall(dst []byte, room int, code call, src []byte) ([]byte, error) {
	dst = grow(dst, room)
	end := len(dst)
	n, err := code(dst[end:end+room], src)
	runtime.KeepAlive(src)
	if err != nil {
		return nil, err
	}
	return dst[:end+n], nil
}

// grow is slices.Grow without its clearing, so that room that is never written costs no memory.
func grow(dst []byte, room int) []byte {
	if cap(dst)-len(dst) >= room {
		return dst
	}
	return append(make([]byte, 0, len(dst)+room), dst...)
}
