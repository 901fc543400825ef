// Package cm is a context mixer in the manner of PAQ: many contexts each predict
// the next bit, and small networks learn how far to trust each.
package cm

import (
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/arith"
	"github.com/entrobench/entrobench/sdk/model"
)

var P = []int32{24, 10, 6, 255, 7, 14000, 12, 5, 30, 6, 8, 24, 4}

// A level lists the contexts to use.
var levels = map[string][]contextKind{
	"strong": {order1, order2, order3, order4, order6, word, twoWords, order5, skipWord, sparse, order0},
	"fast":   {order1, order2, order3, order4, word},
}

// CM has word and match models at both levels.
var CM = sdk.Model{
	Name: "cm",
	Doc:  "context mixing, with word and match models",
	Params: []sdk.Param{
		sdk.Choice("level", []string{"strong", "fast"}, "fast has half the contexts"),
		sdk.Size("memory", "512MiB", 1<<16, 32<<30, "for the contexts' statistics"),
	},
	MaxInput: 1<<32 - 1,
	New: func(p sdk.Params, s model.Shape) (model.Model, error) {
		kinds := levels[p.Text("level")]
		return &cm{
			width: s.Width(), kinds: kinds, table: newTable(min(p.Size("memory"), int64(s.Length)*int64(len(kinds))*48)),
			histories: newHistories(len(kinds)), match: newMatcher(s.Length), mixer: newMixer(2*len(kinds) + 2),
		}, nil
	},
}

type cm struct {
	width     int
	kinds     []contextKind
	past      past
	table     table
	histories []histories
	match     *matcher
	mixer     *mixer

	hashes  [maxContexts]uint64
	buckets [maxContexts]*bucket
}

func (m *cm) Code(c *arith.Coder, symbol int) int {
	hashes, buckets, histories := m.hashes[:len(m.kinds)], m.buckets[:len(m.kinds)], m.histories[:len(m.kinds)]
	for i, kind := range m.kinds {
		hashes[i] = m.past.hash(kind)
	}
	inputs := &m.mixer.inputs
	coded, node := 1, 16 // the bits so far, of the symbol and of this nibble, after a 1
	for place := m.width - 1; place >= 0; place-- {
		if node >= 16 {
			m.table.find(buckets, hashes, uint64(coded))
			node = 1
		}
		var known uint32 // contexts that have been here before
		for i, b := range buckets {
			s := b[node&15]
			inputs[(2*i+2)&(maxInputs-1)], inputs[(2*i+3)&(maxInputs-1)] = s.logit(), histories[i].logit(s)
			known += min(s.count(), 1)
		}
		strength := m.match.predict(coded, place, &inputs[1])
		p := m.mixer.mix([selectors]uint32{uint32(coded) & 255, known<<3 | uint32(place&7), strength<<5 | m.past.class()})
		bit := c.Bit(uint32(p), symbol>>place&1)
		m.mixer.learn(bit)
		m.match.learn(bit)
		for i, b := range buckets {
			s := &b[node&15]
			histories[i].learn(*s, bit)
			*s = s.after(bit)
		}
		coded, node = coded<<1|bit, node<<1|bit
	}
	symbol = coded - 1<<m.width
	m.past.add(symbol)
	m.match.add(symbol, m.width, m.past.hash(order6))
	return symbol
}
