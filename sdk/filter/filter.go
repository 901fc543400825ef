// Package filter rearranges data so that a coder finds more of its structure.
//
// A filter keeps the length, and is undone exactly. All but x86 see the data as
// little-endian numbers of 1, 2, 4 or 8 bytes, and leave any bytes after the last
// whole number as they are.
package filter

import (
	"fmt"
	"slices"
	"strings"
)

// None is the name of the empty chain, for sweeps.
const None = "none"

// MaxChain is the most filters in a chain.
const MaxChain = 8

// A step writes to dst, which is as long as src and does not overlap it.
type step struct{ forward, inverse func(dst, src []byte) }

type filter struct {
	name  string
	steps []step
}

// filters is in the order of their numbers in a header, so a new one goes at the end.
var filters = slices.Concat(
	atEachWidth("shuffle", func(width int) []step { return []step{byteShuffle(width)} }),
	atEachWidth("bitshuffle", bitShuffle),
	atEachWidth("delta", func(width int) []step { return []step{deltas[width]} }),
	atEachWidth("xor", func(width int) []step { return []step{xors[width]} }),
	[]filter{{"x86", []step{x86}}},
)

func atEachWidth(name string, steps func(width int) []step) (all []filter) {
	for _, width := range []int{1, 2, 4, 8} {
		all = append(all, filter{fmt.Sprint(name, width), steps(width)})
	}
	return all
}

// A Chain applies filters in order. It keeps buffers between calls, so it is not safe for concurrent use.
type Chain struct {
	names  []string
	header []byte
	steps  []step
	// Each step reads one of these buffers and writes the other.
	buffers [2][]byte
}

// Parse reads a chain such as "delta4+shuffle4".
func Parse(text string) (*Chain, error) {
	c := &Chain{}
	if strings.EqualFold(text, None) {
		return c, nil
	}
	for name := range strings.SplitSeq(text, "+") {
		name = strings.ToLower(strings.TrimSpace(name))
		number := slices.IndexFunc(filters, func(f filter) bool { return f.name == name })
		if number < 0 {
			const known = "x86, or shuffle, bitshuffle, delta or xor with a width of 1, 2, 4 or 8, as in delta4+shuffle4"
			return nil, fmt.Errorf("unknown filter %q; write %s", name, known)
		}
		c.names = append(c.names, name)
		c.header = append(c.header, byte(number)|another)
		c.steps = append(c.steps, filters[number].steps...)
	}
	if len(c.names) > MaxChain {
		return nil, fmt.Errorf("a chain has at most %d filters", MaxChain)
	}
	c.header[len(c.header)-1] &^= another
	return c, nil
}

// another marks each byte of a header but the last.
const another = 0x80

// String gives the standard spelling.
func (c *Chain) String() string {
	if len(c.names) == 0 {
		return None
	}
	return strings.Join(c.names, "+")
}

// Header is what tells a decoder of the chain: one byte for each filter.
func (c *Chain) Header() []byte { return c.header }

// Forward returns the filtered data, which lasts until the next call.
func (c *Chain) Forward(src []byte) []byte {
	for i, s := range c.steps {
		dst := c.buffer(i, len(src))
		s.forward(dst, src)
		src = dst
	}
	return src
}

// Inverse appends the original of filtered data to dst.
func (c *Chain) Inverse(dst, src []byte) []byte {
	if len(c.steps) == 0 {
		return append(dst, src...)
	}
	for i := len(c.steps) - 1; i > 0; i-- {
		next := c.buffer(i, len(src))
		c.steps[i].inverse(next, src)
		src = next
	}
	start := len(dst)
	dst = slices.Grow(dst, len(src))[:start+len(src)]
	c.steps[0].inverse(dst[start:], src)
	return dst
}

func (c *Chain) buffer(step, size int) []byte {
	b := &c.buffers[step%2]
	if cap(*b) < size {
		*b = make([]byte, size)
	}
	return (*b)[:size:size]
}
