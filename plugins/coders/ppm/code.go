package ppm

import (
	"github.com/entrobench/entrobench/plugins/internal/tally"
	"github.com/entrobench/entrobench/sdk/arith"
)

const (
	step     = 7  // what an occurrence adds to a count
	loneStep = 6  // and to that of a context's only symbol
	often    = 64 // from here on, a lone symbol is a streak
)

// Code deals with a symbol that the longest context has, as most are. It is one
// function because Go would not inline its parts.
func (m *ppm[S]) Code(c *arith.Coder, symbol int) int {
	if m.safe--; m.safe < 0 {
		if m.safe = m.room(m.novel.Len()*tally.NodeSize) - 1; m.safe < 0 {
			m.restart()
		}
	}
	x := &m.slots[m.top]
	var next *link
	if x.last == 0 {
		only, count, escapes := x.symbols[0], uint32(x.counts[0]), 0
		if int(only) != symbol {
			escapes = 1
		}
		// A streak needs few clues, and most of a repetitive input is in such.
		if count >= often {
			escapes = m.streaks.code(c, count, m.history, uint32(only), escapes)
		} else {
			wider := uint32(x.grade)
			escapes = m.lone.code(c, count<<4|wider, uint32(only)<<4|wider, m.lately(), m.recent&255, escapes)
		}
		if escapes == 1 {
			return m.escape(c, symbol)
		}
		count = min(count+loneStep, maxCount)
		x.counts[0], x.total, next, symbol = uint8(count), uint16(count), &x.next[0], int(only)
	} else {
		e := m.entries(x)
		m.prefetch(e.next[0])
		i, below, escapes := uint8(0), uint32(0), 0
		for ; symbol >= 0 && int(e.symbols[i]) != symbol; i++ {
			if below += uint32(e.counts[i]); i == x.last {
				escapes = 1
				break
			}
		}
		total, size, lastTwo := uint32(x.total), uint32(x.grade), uint32(uint16(m.recent*0x9e37))>>4
		if m.first.code(c, size<<4|grade(total/4), lastTwo, m.lately(), m.recent<<4|size, escapes) == 1 {
			return m.escape(c, symbol)
		}
		if target := c.Begin(total); symbol < 0 {
			for ; below+uint32(e.counts[i]) <= target; i++ {
				below += uint32(e.counts[i])
			}
			symbol = int(e.symbols[i])
		}
		c.End(below, uint32(e.counts[i]))
		next = x.raise(e, i)
	}
	if m.text = append(m.text, S(symbol)); *next >= unbuilt {
		m.build(x, next, m.depth)
	}
	m.advance(*next, m.depth, symbol, 0)
	return symbol
}

// lately is a clue made of the latest escapes and the order.
func (m *ppm[S]) lately() uint32 { return m.history&63<<4 | uint32(m.depth&15) }

// advance moves on from a context of some order.
func (m *ppm[S]) advance(next link, order, symbol int, escaped uint32) {
	m.top, m.depth = next, min(order+1, m.order)
	m.history, m.recent = m.history<<1|escaped, m.recent<<8|uint32(uint8(symbol))
}

// escape codes a symbol that the longest context lacks.
func (m *ppm[S]) escape(c *arith.Coder, symbol int) int {
	m.sieve.reset()
	top := &m.slots[m.top]
	ruledOut := m.entries(top).symbols[:top.size()] // the symbols of the last context escaped from
	for at, order := top.suffix, m.depth-1; at != 0; at, order = m.slots[at].suffix, order-1 {
		x := &m.slots[at]
		if x.size() <= len(ruledOut) && x.size() < maxEntries {
			continue // it has no other symbols
		}
		e := m.entries(x)
		i := m.choose(c, x, e, ruledOut, order, symbol)
		if i < 0 {
			ruledOut = e.symbols[:x.size()]
			continue
		}
		found := e.symbols[i]
		m.teach(found, at, uint32(e.counts[i]), uint32(x.total))
		next := x.raise(e, uint8(i))
		if *next >= unbuilt {
			m.build(x, next, order)
		}
		if order == m.order-1 {
			// The longest context leads to the same place, and this saves looking it up later.
			m.entries(top).next[top.last] = *next
		}
		m.advance(*next, order, int(found), 1)
		return int(found)
	}
	symbol = m.novel.Code(c, m.novelTree, symbol)
	m.teach(S(symbol), 0, 1, 256)
	x := &m.slots[root]
	next := &m.entries(x).next[x.last]
	if *next == m.fresh() {
		m.advance(root, -1, symbol, 1)
		return symbol
	}
	// The root had the symbol before, and evicted it.
	if *next >= unbuilt {
		m.build(x, next, 0)
	}
	m.advance(*next, 0, symbol, 1)
	return symbol
}

// choose codes the symbol among those of a context that are not ruled out. It returns
// the symbol's place, or −1 for an escape.
func (m *ppm[S]) choose(c *arith.Coder, x *context[S], e entries[S], ruledOut []S, order, symbol int) int {
	i, open := sift(&m.sieve, e.symbols[:x.size()], e.counts, ruledOut, symbol)
	total := uint32(m.sieve.ends[x.size()])
	if total == 0 {
		return -1
	}
	size, o, previous := grade(uint32(open)), uint32(order&15), m.recent<<4
	escapes := i >> 31 & 1 // if i is −1
	if m.later.code(c, size<<4|grade(total/4), previous|o, o<<4|grade(uint32(len(ruledOut))), previous|size, escapes) == 1 {
		return -1
	}
	if target := c.Begin(total); symbol < 0 {
		i = locate(&m.sieve, target)
	}
	c.End(uint32(m.sieve.ends[i]), uint32(e.counts[uint8(i)]))
	return i
}

// teach adds a symbol to the text, and to the contexts longer than the one where it was found.
// The likelier it was there, the more it starts with.
func (m *ppm[S]) teach(symbol S, found link, count, total uint32) {
	m.text = append(m.text, symbol)
	for at := m.top; at != found; at = m.slots[at].suffix {
		own := uint32(m.slots[at].total)
		m.add(&m.slots[at], symbol, uint8(min(4+count*(own/2+29)/(total-count+own/2+4), 19)))
	}
}
