// Package cm is a context mixer in the manner of PAQ: many contexts each predict
// the next bit, and small networks learn how far to trust each.
package cm

import (
	"cmp"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/arith"
	"github.com/entrobench/entrobench/sdk/model"
)

// A level lists the contexts to use.
var levels = map[string][]contextKind{
	"strong": {order1, order2, order3, order4, order6, word, twoWords, order0},
	"fast":   {order1, order2, order4, word},
}

// CM has word and match models at both levels.
var CM = sdk.Model{
	Name: "cm",
	Doc:  "context mixing, with word and match models",
	Params: []sdk.Param{
		sdk.Choice("level", []string{"strong", "fast"}, "fast has half the contexts"),
		sdk.Size("memory", "1GiB", 1<<16, 32<<30, "for the contexts' statistics"),
	},
	MaxInput: 1<<32 - 1,
	New: func(p sdk.Params, s model.Shape) (model.Model, error) {
		kinds := levels[p.Text("level")]
		m := &cm{width: s.Width(), kinds: kinds, match: newMatcher(s.Length), table: newTable(min(p.Size("memory"), int64(s.Length)*int64(len(kinds))*32))}
		m.refiner = newRefiner(s.Length)
		m.mixer.start()
		startHistories(&m.histories)
		for lane := range m.buckets {
			m.buckets[lane] = new(bucket) // a lane without a context keeps this one
		}
		return m, nil
	},
}

type cm struct {
	width     int
	kinds     []contextKind
	past      past
	table     table
	histories histories
	match     *matcher
	mixer     mixer
	refiner   refiner

	// next is the past as it will be if guess comes, whose buckets are being fetched.
	next  past
	guess int
	// followers holds what last came after three symbols, by their hash.
	followers [1 << 16]byte
	buckets   [lanes]*bucket
}

func (m *cm) Release() { pool.Put(m.table.buckets) }

// expect fetches the buckets that will be needed after the next symbol, if it is
// this one. Waiting for memory would otherwise take half of the time.
func (m *cm) expect(symbol int) {
	m.next, m.guess = m.past, symbol
	m.next.add(symbol, m.kinds)
	m.table.prefetch(m.next.hashes[:len(m.kinds)], 1)
}

func (m *cm) Code(c *arith.Coder, symbol int) int {
	hashes := m.past.hashes[:len(m.kinds)]
	follower, guess := &m.followers[m.past.orders[order3]>>48], symbol
	if symbol < 0 {
		guess = cmp.Or(m.match.expected, int(*follower)) &^ (1 << m.width)
	}
	m.table.prefetch(hashes, 16|guess>>max(m.width-4, 0))
	m.expect(guess)

	inputs, thisWord := &m.mixer.inputs, m.past.hash(word)
	coded, node := 1, 16 // the bits so far, of the symbol and of this nibble, after a 1
	for place := m.width - 1; place >= 0; place-- {
		if node >= 16 {
			if (1<<m.width|guess)>>(place+1) != coded {
				m.table.prefetch(hashes, coded)
			}
			m.table.find(m.buckets[:], hashes, coded)
			node = 1
		}
		m.refiner.choose(m.past.orders[order2], thisWord, coded)
		known := predict(inputs, &m.buckets, &m.histories, node)
		strength := m.match.predict(coded, place, &inputs[matchInput])
		logit := m.mixer.mix(min(m.past.letters, 7)<<3|uint32(place&7), known<<3|uint32(place&7), strength<<5|m.past.class())
		bit := c.Bit(uint32(m.refiner.refine(logit)), symbol>>place&1)
		m.mixer.learn(bit)
		m.refiner.learn(bit)
		m.match.learn(bit)
		update(&m.buckets, &m.histories, node, bit)
		coded, node = coded<<1|bit, node<<1|bit
	}
	if symbol = coded - 1<<m.width; symbol != m.guess {
		m.expect(symbol)
	}
	m.past, *follower = m.next, byte(symbol)
	m.match.add(symbol, m.width, m.past.orders[order5])
	return symbol
}
