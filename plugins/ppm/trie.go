package ppm

import (
	"math/bits"

	"github.com/entrobench/entrobench/plugins/internal/vector"
	"github.com/entrobench/entrobench/sdk/model"
)

const (
	// maxEntries bounds the work in one context. It binds only for alphabets
	// larger than bytes, where a new symbol takes the place of a rare one.
	maxEntries = 256
	maxCount   = 255
	// maxAlphabet is what fits beside a count.
	maxAlphabet = 1 << 24
)

// An entry is a symbol seen in a context.
type entry struct {
	key  uint32 // symbol<<8 | count
	next uint32 // the context that follows it
}

func (e entry) symbol() int   { return int(e.key >> 8) }
func (e entry) count() uint32 { return e.key & maxCount }

// A trie keeps all contexts in one block of memory. A context is two slots. The
// first holds the number of entries<<16 | their total count, and the context
// that is one symbol shorter. The second is the only entry, or else points to a
// run of them whose room is a power of two.
type trie struct {
	slots []entry
	used  uint32
	free  [9]uint32 // lists of runs, by log₂ of their room
}

// root is the empty context. Slot 0 is its suffix, which has no entries.
const root = 2

var pool model.Pool[entry]

func newTrie(slots int) trie { return trie{slots: pool.Get(slots)} }

// Release clears nothing, since no slot is read before it is written.
func (t *trie) Release() { pool.Put(t.slots[:0]) }

func (t *trie) clear() {
	t.used, t.free = root, [len(t.free)]uint32{}
	t.newContext(0)
}

func (t *trie) newContext(suffix uint32) uint32 {
	t.used += 2
	t.slots[t.used-2], t.slots[t.used-1] = entry{next: suffix}, entry{}
	return t.used - 2
}

func (t *trie) size(context uint32) uint32   { return t.slots[context].key >> 16 }
func (t *trie) total(context uint32) uint32  { return t.slots[context].key & 0xffff }
func (t *trie) suffix(context uint32) uint32 { return t.slots[context].next }

func (t *trie) entries(context uint32) []entry {
	n, at := t.size(context), context+1
	if n > 1 {
		at = t.slots[at].next
	}
	return t.slots[at : at+n]
}

// prefetch starts to fetch a context.
func (t *trie) prefetch(context uint32) { vector.Prefetch(&t.slots[context].key) }

// add gives a context one more entry.
func (t *trie) add(context uint32, e entry) {
	n, head := t.size(context), &t.slots[context]
	switch {
	case n == 0:
		head.key, t.slots[context+1] = 1<<16|e.count(), e
		return
	case n == maxEntries:
		n--
		head.key -= 1<<16 | t.entries(context)[n].count()
	case n&(n-1) == 0:
		class := bits.Len32(n)
		run := t.free[class]
		if run != 0 {
			t.free[class] = t.slots[run].next
		} else {
			run, t.used = t.used, t.used+2*n
		}
		copy(t.slots[run:], t.entries(context))
		if old := t.slots[context+1].next; n > 1 {
			t.slots[old].next, t.free[class-1] = t.free[class-1], old
		}
		t.slots[context+1].next = run
	}
	t.slots[t.slots[context+1].next+n] = e
	head.key += 1<<16 | e.count()
}

// raise adds to the count of entries[i], and moves common symbols forward.
func (t *trie) raise(context uint32, entries []entry, i int, by uint32) {
	if entries[i].count()+by > maxCount {
		if len(entries) == 1 {
			return
		}
		t.halve(context, entries)
	}
	entries[i].key += by
	t.slots[context].key += by
	if i > 0 && entries[i].count() > entries[i-1].count() {
		entries[i], entries[i-1] = entries[i-1], entries[i]
	}
}

// halve also lets a context forget.
func (t *trie) halve(context uint32, entries []entry) {
	for i, e := range entries {
		entries[i].key -= e.count() / 2
		t.slots[context].key -= e.count() / 2
	}
}
