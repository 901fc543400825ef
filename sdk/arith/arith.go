// Package arith is an arithmetic coder in integers, so its streams are the same
// on every platform.
//
// One type encodes, decodes and measures. A model that is written against it is
// therefore written once, and its three uses cannot disagree.
package arith

import (
	"math"
	"math/bits"
)

// One is probability 1 for Coder.Bit.
const One = 1 << 16

// The interval is kept at least this wide, so that rounding costs under 2⁻¹⁵
// bits even with the largest total.
const narrowest = 1 << 48

type mode uint8

const (
	encoding mode = iota
	decoding
	measuring
)

// A Coder takes a message in steps, each of which picks a share of an interval.
type Coder struct {
	mode mode
	// In a decoder, low is the message's distance from the start of the interval.
	low, width uint64
	unit       uint64 // the width of weight 1 in this step
	stream     []byte
	next       int // the decoder's place in stream, or the encoder's start

	chance, bits float64 // the cost so far is bits − log₂ chance
}

// NewEncoder returns a Coder that appends to dst.
func NewEncoder(dst []byte) *Coder { return &Coder{width: math.MaxUint64, stream: dst, next: len(dst)} }

// NewDecoder returns a Coder that reads src.
func NewDecoder(src []byte) *Coder {
	c := &Coder{mode: decoding, width: math.MaxUint64, stream: src}
	for range 4 {
		c.low = c.low<<16 | c.read()
	}
	return c
}

// NewMeter returns a Coder that only adds up the exact cost of its steps.
func NewMeter() *Coder { return &Coder{mode: measuring, chance: 1} }

// Bit codes a bit that is 1 with probability p/One, for p from 1 to One−1, and
// returns it. A decoder ignores the bit that it is given.
func (c *Coder) Bit(p uint32, bit int) int {
	split := c.width >> 16 * uint64(p)
	switch c.mode {
	case measuring:
		c.pay(float64([2]uint32{One - p, p}[bit&1]) / One)
		return bit
	case decoding:
		_, below := bits.Sub64(c.low, split, 0)
		bit = int(below)
		c.low -= split & (below - 1)
	default:
		c.raise(split & uint64(bit-1))
	}
	// A branch on the bit would be mispredicted as often as the model is surprised.
	if c.width = split + (c.width-2*split)&uint64(bit-1); c.width < narrowest {
		c.widen()
	}
	return bit
}

// Unknown is what Begin returns when it is not decoding. No weights reach it.
const Unknown = math.MaxUint32

// Begin starts a step whose weights add up to total, which is at least 1. A
// decoder returns a number below total: the choice is the one whose share holds it.
func (c *Coder) Begin(total uint32) (target uint32) {
	if c.mode == measuring {
		c.unit = uint64(total)
		return Unknown
	}
	if c.unit = c.width / uint64(total); c.mode == encoding {
		return Unknown
	}
	return uint32(min(c.low/c.unit, uint64(total-1))) // a damaged stream may point past the end
}

// End finishes a step with the choice whose share starts at below and has that
// weight, which is at least 1.
func (c *Coder) End(below, weight uint32) {
	switch c.mode {
	case measuring:
		c.pay(float64(weight) / float64(c.unit))
		return
	case decoding:
		c.low -= c.unit * uint64(below)
	default:
		c.raise(c.unit * uint64(below))
	}
	if c.width = c.unit * uint64(weight); c.width < narrowest {
		c.widen()
	}
}

// Choose codes an index in proportion to its weight, which must not be 0, and
// returns it. A decoder is given a negative index.
func (c *Coder) Choose(weights []uint32, index int) int {
	var total, below uint32
	for _, w := range weights {
		total += w
	}
	target, i := c.Begin(total), 0
	for ; i != index && below+weights[i] <= target; i++ {
		below += weights[i]
	}
	c.End(below, weights[i])
	return i
}

// raise moves the start of the interval, and carries into what was written.
func (c *Coder) raise(by uint64) {
	if c.low += by; c.low < by {
		c.carry(len(c.stream))
	}
}

// carry adds 1 to the stream as written up to end.
func (c *Coder) carry(end int) {
	for written := c.stream[c.next:end]; len(written) > 0; written = written[:len(written)-1] {
		if written[len(written)-1]++; written[len(written)-1] != 0 {
			break
		}
	}
}

func (c *Coder) widen() {
	if c.width == 0 {
		panic("arith: the model gave the symbol no chance")
	}
	for ; c.width < narrowest; c.width <<= 16 {
		if c.mode == decoding {
			c.low = c.low<<16 | c.read()
		} else {
			c.stream = append(c.stream, byte(c.low>>56), byte(c.low>>48))
			c.low <<= 16
		}
	}
}

func (c *Coder) read() uint64 {
	word := c.peek()
	c.next += 2
	return word
}

// peek gives zeros past the end of the stream.
func (c *Coder) peek() uint64 {
	if c.next+2 > len(c.stream) {
		return 0
	}
	return uint64(c.stream[c.next])<<8 | uint64(c.stream[c.next+1])
}

func (c *Coder) pay(p float64) {
	if c.chance *= p; c.chance < 1e-200 {
		c.bits, c.chance = c.Bits(), 1
	}
}

// Bits returns the cost of a meter's steps.
func (c *Coder) Bits() float64 { return c.bits - math.Log2(c.chance) }

// Finish ends an encoder's stream, with two bytes, and returns it. Only zeros
// may follow it.
func (c *Coder) Finish() []byte {
	c.raise(narrowest - 1)
	return append(c.stream, byte(c.low>>56), byte(c.low>>48))
}

// Overrun reports whether a decoder has read further than a whole stream lets it.
func (c *Coder) Overrun() bool { return c.next > len(c.stream)+6 }
