package arith

import (
	"encoding/binary"
	"slices"
)

// A Table codes runs of bytes with fixed shares of One, which saves a division
// and two calls for each. The bytes are dealt to coders, whose number is a power of two.
type Table struct {
	// Starts holds where each byte's share starts, from 0, and where the last ends: at most at One.
	Starts [257]uint32
	// first holds the byte at the start of each coarse step.
	// Its upper half spares Index a check of bounds.
	first [2*One>>coarse + 16]byte
}

const coarse = 6

// Index readies the table for Decode.
func (t *Table) Index() {
	var at uint32
	var word uint64 // the byte, eight times
	for _, next := range t.Starts[1:] {
		// Writing too far is cheaper than a branch, and the next byte writes over it.
		end := (next + 1<<coarse - 1) >> coarse
		for ; ; at += 16 {
			room := t.first[at%(2*One>>coarse):][:16]
			binary.LittleEndian.PutUint64(room, word)
			binary.LittleEndian.PutUint64(room[8:], word)
			if at+16 >= end {
				break
			}
		}
		at, word = end, word+0x0101010101010101
	}
}

// Encode codes bytes that have a share.
func (t *Table) Encode(coders []*Coder, data []byte) {
	for k, c := range coders {
		low, width := c.low, c.width
		c.stream = slices.Grow(c.stream, 2*(len(data)/len(coders))+4)
		room, end := c.stream[:cap(c.stream)], len(c.stream)
		for i := k; i < len(data); i += len(coders) {
			start, unit := t.Starts[data[i]], width>>16
			by := unit * uint64(start)
			if low += by; low < by {
				c.carry(end)
			}
			// One widening is enough, since no share is under 2⁻¹⁶.
			width = unit * uint64(t.Starts[int(data[i])+1]-start)
			binary.BigEndian.PutUint16(room[end:], uint16(low>>48))
			shift := (width>>48 - 1) >> 59 & 16
			low, width, end = low<<shift, width<<shift, end+int(shift>>3)
		}
		c.low, c.width, c.stream = low, width, room[:end]
	}
}

// Decode is the inverse of Encode.
func (t *Table) Decode(coders []*Coder, data []byte) {
	if t.Starts[256] == 0 {
		return // a damaged table
	}
	last := uint64(t.Starts[256] - 1) // a damaged stream may point past the shares
	for i := range data {
		c := coders[i&(len(coders)-1)]
		low, unit := c.low, c.width>>16
		target := low / unit
		if target > last {
			target = last
		}
		b := t.first[uint16(target)>>coarse]
		for t.Starts[int(b)+1] <= uint32(target) {
			b++
		}
		start := t.Starts[b]
		low -= unit * uint64(start)
		width, next := unit*uint64(t.Starts[int(b)+1]-start), c.next
		// Each if sets one value, so that none becomes a branch.
		if widened := low<<16 | c.peek(); width < narrowest {
			low = widened
		}
		if width < narrowest {
			next += 2
		}
		if width < narrowest {
			width <<= 16
		}
		data[i], c.low, c.width, c.next = b, low, width, next
	}
}
