package ppm

import (
	"math/bits"
	"unsafe"

	"github.com/entrobench/entrobench/plugins/internal/vector"
	"github.com/entrobench/entrobench/sdk/model"
)

const (
	// maxEntries bounds the work in one context. It binds only for alphabets
	// larger than bytes, where a new symbol takes the place of a rare one.
	maxEntries = 256
	maxCount   = 255
	inline     = 4
)

// A link is the index of a context. A context that has occurred only once is not
// built, and a link to it is unbuilt plus the place of the symbol that followed.
type link = uint32

const (
	root    link = 1 // the empty context. Its suffix is 0.
	unbuilt link = 1 << 31
)

// A context has an entry for each symbol seen after it: the symbol, its count,
// and a link to the context that comes next. For bytes it is half a cache line,
// and most contexts need no more. Past four entries, they move to a run, and next
// holds the run's place and room.
type context[S model.Symbol] struct {
	next    [inline]link
	symbols [inline]S
	counts  [inline]uint8
	suffix  link // the context that is one symbol shorter
	total   uint16
	last    uint8 // the number of entries, less 1
	// grade is that of the size. With one entry it is that of the number of other entries
	// in the suffix when the context was built, since to look each time would cost a cache miss.
	grade uint8
}

func (c *context[S]) size() int { return int(c.last) + 1 }

// entries points at a context's arrays, of which only the first size are its own.
type entries[S model.Symbol] struct {
	next    *[maxEntries]link
	symbols *[maxEntries]S
	counts  *[maxEntries]uint8
}

// A trie keeps contexts and runs in one block of memory.
type trie[S model.Symbol] struct {
	slots []context[S]
	used  link
	free  [7]link // lists of runs, by their room
	text  []S
	order int
	// evicted keeps the links of entries that gave way, so that no context is lost.
	evicted map[edge[S]]*link
}

type edge[S model.Symbol] struct {
	from   *context[S]
	symbol S
}

func newTrie[S model.Symbol](pool *model.Pool[context[S]], length, order int, memory int64) trie[S] {
	// Over a whole input, a symbol adds to each order at most a context and an entry, which take under three slots.
	slots := min(memory/int64(unsafe.Sizeof(context[S]{})), int64(order+2)*(3*int64(length)+4*slack))
	return trie[S]{slots: pool.Get(int(slots)), text: make([]S, 0, min(int64(length), memory/int64(unsafe.Sizeof(S(0))))+1), order: order, evicted: map[edge[S]]*link{}}
}

// clear leaves a trie that has seen only the symbol 0, so that the root is not empty.
func (t *trie[S]) clear() {
	t.used, t.free, t.text = root, [len(t.free)]link{}, append(t.text[:0], 0)
	clear(t.evicted)
	t.newContext(0, 0, 1, unbuilt+1)
}

// room returns how many more symbols are sure to fit. What is kept outside the slots, and that many other bytes, count as if they were in them.
func (t *trie[S]) room(other int) int {
	const perEvicted = 64 // about
	outside := other + len(t.text)*int(unsafe.Sizeof(S(0))) + len(t.evicted)*perEvicted
	left := len(t.slots) - slack - int(t.used) - outside/int(unsafe.Sizeof(context[S]{}))
	return min(left/((t.order+1)*(slack+1)), int(unbuilt-1)-len(t.text))
}

// prefetch starts to fetch a context. For one that is unbuilt it takes slot 0, which is cheaper than a branch.
func (t *trie[S]) prefetch(l link) { vector.Prefetch(&t.slots[l&(l/unbuilt-1)].last) }

// fresh is the link to what follows the last symbol of the text.
func (t *trie[S]) fresh() link { return unbuilt + link(len(t.text)) }

const (
	runAt, runRoom = 0, 1 // in next
	firstRoom      = 10
	// slack lets whole arrays, and vectors, reach past the last entry. No run is larger.
	slack = 80
)

// run lays out entries from a slot on.
func (c *context[S]) run(room link) entries[S] {
	next := unsafe.Pointer(c)
	symbols := unsafe.Add(next, 4*uintptr(room))
	return entries[S]{(*[maxEntries]link)(next), (*[maxEntries]S)(symbols), (*[maxEntries]uint8)(unsafe.Add(symbols, unsafe.Sizeof(S(0))*uintptr(room)))}
}

func (t *trie[S]) entries(c *context[S]) entries[S] {
	room := link(inline)
	if c.last >= inline {
		c, room = &t.slots[c.next[runAt]], c.next[runRoom]
	}
	return c.run(room)
}

// newContext returns a context of one entry.
func (t *trie[S]) newContext(suffix link, symbol S, count uint8, next link) link {
	c := &t.slots[t.used]
	c.next[0], c.symbols[0], c.counts[0] = next, symbol, count
	c.suffix, c.total, c.last, c.grade = suffix, uint16(count), 0, 0
	t.used++
	return t.used - 1
}

// add gives a context one more entry, for the last symbol of the text.
func (t *trie[S]) add(c *context[S], symbol S, count uint8) {
	next := t.fresh()
	if n := link(c.size()); n == inline || n > inline && n == c.next[runRoom] {
		t.grow(c)
	} else if n == maxEntries {
		t.evict(c)
		if old := t.evicted[edge[S]{c, symbol}]; old != nil {
			next = *old
		}
	}
	if c.last == 0 {
		c.counts[0] = min(c.counts[0], 90) // a streak that ends counts for less
		c.total = uint16(c.counts[0])
	}
	c.last, c.total = c.last+1, c.total+uint16(count)
	e := t.entries(c)
	e.next[c.last], e.symbols[c.last], e.counts[c.last] = next, symbol, count
	c.grade = uint8(grade(uint32(c.size())))
}

// evict removes the last entry, which is a rare one.
func (t *trie[S]) evict(c *context[S]) {
	e := t.entries(c)
	t.evicted[edge[S]{c, e.symbols[c.last]}] = new(e.next[c.last])
	c.last, c.total = c.last-1, c.total-uint16(e.counts[c.last])
}

// grow moves a full context's entries to a run of twice the room.
func (t *trie[S]) grow(c *context[S]) {
	from, n := t.entries(c), c.size()
	room, class := link(max(2*n, firstRoom)), bits.Len(uint(n/firstRoom))
	run := t.free[class]
	if run != 0 {
		t.free[class] = t.slots[run].next[0]
	} else {
		run, t.used = t.used, t.used+link((uintptr(room)*(5+unsafe.Sizeof(S(0)))-1)/unsafe.Sizeof(*c)+1)
	}
	to := t.slots[run].run(room)
	copy(to.next[:], from.next[:n])
	copy(to.symbols[:], from.symbols[:n])
	copy(to.counts[:], from.counts[:n])
	if class > 0 {
		from.next[0], t.free[class-1] = t.free[class-1], c.next[runAt]
	}
	c.next[runAt], c.next[runRoom] = run, room
}

// raise adds to the count of entry i, and moves common symbols forward. It returns the entry's link.
func (c *context[S]) raise(e entries[S], i uint8) *link {
	if e.counts[i] > maxCount-step {
		c.halve(e)
	}
	e.counts[i] += step
	c.total += step
	if j := i - uint8(nonzero(uint32(i))); e.counts[i] > e.counts[j] {
		e.next[i], e.next[j] = e.next[j], e.next[i]
		e.symbols[i], e.symbols[j] = e.symbols[j], e.symbols[i]
		e.counts[i], e.counts[j] = e.counts[j], e.counts[i]
		return &e.next[j]
	}
	return &e.next[i]
}

// halve also lets a context forget.
func (c *context[S]) halve(e entries[S]) {
	for i, count := range e.counts[:c.size()] {
		e.counts[i] -= count / 2
		c.total -= uint16(count / 2)
	}
}
