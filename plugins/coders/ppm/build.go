package ppm

import (
	"bytes"
	"cmp"
	"slices"
	"unsafe"
)

// build makes the context that an entry leads to, now that it has occurred again, and
// any of its suffixes that are missing. The entry is for the last symbol of the text, in a context of that order.
func (t *trie[S]) build(from *context[S], next *link, order int) {
	var pending [maxOrder + 1]*link
	pending[0] = next
	first := *next
	n, base, symbol, follower := 1, root, t.text[len(t.text)-1], t.text[first-unbuilt]
	for x := from; x.suffix != 0; {
		x = &t.slots[x.suffix]
		l := t.revisit(x, symbol, first)
		if *l < unbuilt {
			base = *l
			break
		}
		pending[n], n = l, n+1
	}
	if n == 1 && order == t.order {
		*next = base // no context is longer
		return
	}

	// The new contexts have seen one symbol. The likelier it is in their suffix, the more it starts with.
	// The figures here and in teach were fitted to novels, manuals, XML and programs.
	x, count := &t.slots[base], uint32(1)
	if e, i := t.find(x, follower); i >= 0 {
		count = uint32(e.counts[uint8(i)])
	}
	count = min(3+16*count/(uint32(x.total)-count+16), 56)
	// All but the first have a suffix that is as new as they are.
	for wider := grade(uint32(x.last)); n > 0; n, wider = n-1, 0 {
		if n > 1 || order < t.order {
			base = t.newContext(base, follower, uint8(count), first+1)
			t.slots[base].grade = uint8(wider)
		}
		*pending[n-1] = base
	}
}

// revisit returns a symbol's link in a suffix of the context where it was found.
// While the entry is at hand, it gains half a step.
func (t *trie[S]) revisit(x *context[S], symbol S, otherwise link) *link {
	e, i := t.find(x, symbol)
	if i < 0 {
		return cmp.Or(t.evicted[edge[S]{x, symbol}], new(otherwise))
	}
	if e.counts[uint8(i)] < 240 {
		e.counts[uint8(i)] += 4
		x.total += 4
	}
	return &e.next[uint8(i)]
}

// find returns a symbol's place, or −1 if it has given way to another.
func (t *trie[S]) find(x *context[S], symbol S) (entries[S], int) {
	e := t.entries(x)
	if e.symbols[0] == symbol {
		return e, 0
	}
	if unsafe.Sizeof(symbol) == 1 {
		return e, bytes.IndexByte((*[maxEntries]byte)(unsafe.Pointer(e.symbols))[:x.size()], byte(symbol))
	}
	return e, slices.Index(e.symbols[:x.size()], symbol)
}
