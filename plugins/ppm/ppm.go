// Package ppm predicts by partial matching (Cleary and Witten 1984). A symbol is
// coded in the longest context that has seen it, after an escape from each
// longer one, whose symbols are then excluded. As in Shkarin's PPMII, escapes
// are learned, and a new symbol inherits its count from where it was found.
package ppm

import (
	"github.com/entrobench/entrobench/plugins/internal/tally"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/arith"
	"github.com/entrobench/entrobench/sdk/model"
)

const maxOrder = 32

const (
	step  = 7  // what an occurrence adds to a count
	often = 28 // from here on, a lone symbol is a streak
)

// PPM takes any alphabet of up to 16 million symbols.
var PPM = sdk.Model{
	Name: "ppm",
	Doc:  "prediction by partial matching",
	Params: []sdk.Param{
		sdk.Int("order", 6, 1, maxOrder, "longest context"),
		sdk.Size("memory", "256MiB", 1<<20, 16<<30, "the model starts afresh when it has grown to this"),
	},
	New: func(p sdk.Params, s model.Shape) (model.Model, error) {
		return newPPM(s, p.Int("order"), p.Size("memory"))
	},
}

// Codec returns a coder of bytes, for other coders' side information.
func Codec(order int) sdk.Codec {
	return sdk.ModelCodec(func(s model.Shape) (model.Model, error) { return newPPM(s, order, 64<<20) })
}

func newPPM(s model.Shape, order int, memory int64) (model.Model, error) {
	if s.Alphabet > maxAlphabet {
		return nil, sdk.Skip("the alphabet has over %d symbols", maxAlphabet)
	}
	m := &ppm{order: order, excluded: make([]uint32, s.Alphabet), novel: tally.NewForest(s.Alphabet, 2), reserve: (order + 1) * (2 + maxEntries)}
	// In each order a symbol adds at most a context and, with runs that double, four slots.
	m.trie = newTrie(int(min(memory/8, int64(s.Length)*int64(order+1)*6+int64(2*m.reserve))))
	m.restart()
	return m, nil
}

type ppm struct {
	trie
	order   int
	reserve int // the most slots that one symbol can take

	top   uint32 // the longest context
	depth int    // its order
	// excluded holds the present stamp for each symbol that was escaped from.
	excluded []uint32
	stamp    uint32
	escaped  [maxOrder + 1]uint32

	// novel codes the symbols that not even the root has.
	novel     *tally.Forest
	novelTree tally.Tree

	lone, first, later escaper
	ends               [maxEntries + 1]uint16 // in codeLater, the total before each entry
	streaks            streaks
	// history has a 1 for each recent symbol that needed an escape.
	history, previous uint32
}

func (m *ppm) restart() {
	m.clear()
	m.novel.Clear()
	m.top, m.depth, m.novelTree = root, 0, m.novel.Plant()
}

func (m *ppm) Code(c *arith.Coder, symbol int) int {
	if int(m.used)+m.reserve > len(m.slots) {
		m.restart()
	}
	var ruledOut uint32 // the size of the last context escaped from
	// A context that has had one symbol many times needs no clues, and most of a repetitive input is in such.
	only, sure := &m.slots[m.top+1], m.slots[m.top].key-(1<<16|often) < 1<<16-often
	m.prefetch(only.next)
	if sure = sure && m.depth == m.order; sure && !m.streaks.code(c, only.count(), m.history, only.symbol(), symbol) {
		if only.count() <= maxCount-step {
			only.key += step
			m.slots[m.top].key += step
		}
		m.top, m.history, m.previous = only.next, m.history<<1, uint32(only.symbol())
		return only.symbol()
	}
	if m.stamp++; m.stamp == 0 {
		clear(m.excluded)
		m.stamp++
	}
	if sure {
		m.excluded[only.symbol()], ruledOut = m.stamp, 1
	}
	missed := 0
	for context := m.top; context != 0; context = m.suffix(context) {
		if entries := m.entries(context); len(entries) > int(ruledOut) || len(entries) == maxEntries {
			m.prefetch(entries[0].next)
			m.prefetch(m.suffix(context))
			var i int
			if ruledOut == 0 {
				i = m.codeFirst(c, context, entries, m.depth-missed, symbol)
			} else {
				i = m.codeLater(c, context, entries, m.depth-missed, ruledOut, symbol)
			}
			if i >= 0 {
				found, total := entries[i], m.total(context)
				m.prefetch(found.next)
				m.raise(context, entries, i, step)
				return m.learn(found, total, missed, ruledOut)
			}
			ruledOut = uint32(len(entries))
		}
		m.escaped[missed] = context
		missed++
	}
	symbol = m.novel.Code(c, m.novelTree, symbol)
	return m.learn(entry{uint32(symbol)<<8 | 1, root}, 256, missed, 1)
}

// codeFirst codes in a context from which nothing is excluded. It returns the
// symbol's place, or −1 for an escape.
func (m *ppm) codeFirst(c *arith.Coder, context uint32, entries []entry, order, symbol int) int {
	i, below := 0, uint32(0)
	if symbol >= 0 {
		for ; i < len(entries) && entries[i].symbol() != symbol; i++ {
			below += entries[i].count()
		}
	}
	n, total := uint32(len(entries)), m.total(context)
	wider, o := grade(m.size(m.suffix(context))-n), uint32(min(order, 15))
	e, g, t := &m.first, grade(n), grade(total/4)
	k := clues{g<<4 | t, g<<4 | wider, m.history&63<<4 | o, m.previous&255<<2 | min(n/2, 3)}
	if n == 1 {
		e = &m.lone
		k[0], k[1] = grade(total/2)<<4|wider, uint32(entries[0].symbol())&255<<2|min(wider, 3)
	}
	escapes := 0
	if i == len(entries) {
		escapes = 1
	}
	if e.code(c, logOf(n*step)-logOf(total), &k, escapes) == 1 {
		for _, e := range entries {
			m.excluded[e.symbol()] = m.stamp
		}
		return -1
	}
	if n > 1 {
		if target := c.Begin(total); symbol < 0 {
			for ; below+entries[i].count() <= target; i++ {
				below += entries[i].count()
			}
		}
		c.End(below, entries[i].count())
	}
	return i
}

// codeLater is codeFirst after an escape.
func (m *ppm) codeLater(c *arith.Coder, context uint32, entries []entry, order int, ruledOut uint32, symbol int) int {
	ends := &m.ends
	var total, open uint32
	i, excluded, stamp := -1, m.excluded, m.stamp
	for j, e := range entries {
		var allowed uint32
		if excluded[e.symbol()] != stamp {
			allowed = 1
		}
		if e.symbol() == symbol {
			i = j
		}
		excluded[e.symbol()] = stamp
		total, open = total+e.count()&-allowed, open+allowed
		ends[j+1] = uint16(total)
	}
	if open == 0 {
		return -1
	}
	wider, g := grade(m.size(m.suffix(context))-uint32(len(entries))), grade(open)
	k := clues{g<<4 | grade(total/4), g<<4 | wider, uint32(min(order, 15))<<4 | grade(ruledOut), grade(total/4)<<4 | grade((m.total(context)-total)/8)}
	if m.later.code(c, logOf(open*(step+1))-logOf(total), &k, int(uint(i)>>63)) == 1 {
		return -1
	}
	if target := c.Begin(total); symbol < 0 {
		for i = 0; uint32(ends[i+1]) <= target; i++ {
		}
	}
	c.End(uint32(ends[i]), entries[i].count())
	return i
}

// learn adds the symbol to the contexts that missed it, and moves on. It was
// found in a context of that total count.
func (m *ppm) learn(found entry, total uint32, missed int, ruledOut uint32) int {
	next, count := found.next, found.count()
	for i := missed - 1; i >= 0; i-- {
		context := m.escaped[i]
		if i > 0 || m.depth < m.order {
			next = m.newContext(next)
		}
		// The likelier it was there, the more it starts with.
		var inherited uint32
		if own := m.total(context); own == 0 {
			inherited = min(4+16*count/(total-count+16), 8*step)
		} else {
			inherited = min(4+count*(own+16)/(total-count+own), 3*step)
		}
		m.add(context, entry{found.key&^maxCount | inherited, next})
	}
	m.top, m.depth = next, min(m.depth+1, m.order)
	m.history, m.previous = m.history<<1|min(ruledOut, 1), uint32(found.symbol())
	return found.symbol()
}

// Tries guesses the symbols of the longest context first, the commoner before
// the rarer, and then the unseen ones by number.
func (m *ppm) Tries(symbol int) int {
	m.stamp++
	tries, passed := 1, 0
	for context := m.top; context != 0; context = m.suffix(context) {
		entries := m.entries(context)
		place := len(entries)
		var own uint32
		for i, e := range entries {
			if e.symbol() == symbol {
				place, own = i, e.count()
			}
		}
		for i, e := range entries {
			if m.excluded[e.symbol()] != m.stamp && (e.count() > own || e.count() == own && i < place) {
				if tries++; e.symbol() < symbol {
					passed++
				}
			}
			m.excluded[e.symbol()] = m.stamp
		}
		if own > 0 {
			return tries
		}
	}
	return tries + symbol - passed
}
