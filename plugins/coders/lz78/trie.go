package lz78

import (
	"math/bits"

	"github.com/entrobench/entrobench/sdk/model"
)

// A trie holds the phrases in one open hash table. Once it outgrows the cache, a
// step costs one miss, where Go's map has three: its directory, a group and a slot.
type trie struct {
	slots   []edge
	phrases uint32
}

// An edge leads from a phrase, by one more symbol, to a longer one. That is 0 in a free slot.
type edge struct{ from, symbol, to uint32 }

func newTrie(expected int) *trie {
	const fewest, most = 64, 1 << 22 // a repetitive text has far fewer phrases than expected
	return &trie{slots: model.Table[edge](min(max(2*expected, fewest), most))}
}

// step returns the longer phrase. If that is new, it numbers it and returns 0.
func (t *trie) step(from, symbol uint32) uint32 {
	slot := t.find(from, symbol)
	if slot.to != 0 {
		return slot.to
	}
	t.phrases++
	*slot = edge{from, symbol, t.phrases}
	if int(t.phrases) > len(t.slots)/3*2 {
		t.grow()
	}
	return 0
}

func (t *trie) find(from, symbol uint32) *edge {
	const golden = 0x9e3779b97f4a7c15
	hash := (uint64(from)*golden + uint64(symbol)) * golden
	i, _ := bits.Mul64(hash, uint64(len(t.slots)))
	for {
		slot := &t.slots[i]
		if slot.to == 0 || slot.from == from && slot.symbol == symbol {
			return slot
		}
		i++
		if i == uint64(len(t.slots)) {
			i = 0
		}
	}
}

func (t *trie) grow() {
	old := t.slots
	t.slots = model.Table[edge](2 * len(old))
	for _, e := range old {
		if e.to != 0 {
			*t.find(e.from, e.symbol) = e
		}
	}
}
