package lexicon

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/entrobench/entrobench/plugins/internal/universal"
)

// A lexicon starts with each symbol as a word, whose ID is the symbol's. Those
// always stay, so that any text can be coded.
type lexicon struct {
	words    []word
	alphabet int
	tokens   int // the sum of the counts
	// steps is a trie. Its nodes are words, of which those with no count are only prefixes.
	steps map[uint64]int32
}

type word struct {
	symbols []int32
	count   int
	bits    float64 // for one use
}

const none = -1

func step(from, symbol int32) uint64 { return uint64(from)<<32 | uint64(symbol) }

// learn joins pairs of words where that pays, drops the words that no longer
// pay, and segments the text again, for as long as the total shrinks.
func learn(text []int32, alphabet, longest int) *lexicon {
	l := &lexicon{alphabet: alphabet, steps: map[uint64]int32{}, words: make([]word, alphabet)}
	for symbol := range l.words {
		l.words[symbol].symbols = []int32{int32(symbol)}
	}
	l.recount(text)
	best, shortest := l.copy(), l.total()
	for round, tokens := 0, text; round < rounds; round++ {
		l.join(tokens, longest)
		l.recount(l.segment(text, none))
		l.prune()
		tokens = l.segment(text, none)
		if l.recount(tokens); l.total() > shortest*(1-1e-4) {
			break
		}
		l, best, shortest = l.copy(), l, l.total()
		tokens = l.segment(text, none)
	}
	return best
}

// copy leaves out the words that are not in use.
func (l *lexicon) copy() *lexicon {
	c := &lexicon{words: slices.Clone(l.words[:l.alphabet]), alphabet: l.alphabet, tokens: l.tokens, steps: map[uint64]int32{}}
	for _, w := range l.words[l.alphabet:] {
		if w.count > 0 {
			*c.find(w.symbols) = w
		}
	}
	return c
}

// find returns a word's entry, which it adds if need be.
func (l *lexicon) find(symbols []int32) *word {
	at := symbols[0]
	for i, s := range symbols[1:] {
		next, known := l.steps[step(at, s)]
		if !known {
			next = int32(len(l.words))
			l.steps[step(at, s)] = next
			l.words = append(l.words, word{symbols: symbols[:i+2], bits: math.Inf(1)})
		}
		at = next
	}
	return &l.words[at]
}

func (l *lexicon) recount(tokens []int32) {
	for id := range l.words {
		l.words[id].count = 0
	}
	for _, id := range tokens {
		l.words[id].count++
	}
	l.tokens = len(tokens)
	for id := range l.words {
		l.price(&l.words[id], l.words[id].count)
	}
}

func (l *lexicon) price(w *word, count int) {
	if w.bits = math.Log2(float64(l.tokens) / float64(count)); count == 0 && len(w.symbols) == 1 {
		w.bits = math.Log2(float64(2 * l.tokens))
	}
}

// segment returns the cheapest words for a text, without one of them.
func (l *lexicon) segment(text []int32, without int32) (tokens []int32) {
	const window = 128 // over the longest word
	var costs [window]float64
	first := make([]int32, len(text))
	for start := len(text) - 1; start >= 0; start-- {
		cheapest := math.Inf(1)
		for at, end, known := text[start], start+1, true; known; end++ {
			if cost := l.words[at].bits + costs[end%window]; cost < cheapest && at != without {
				cheapest, first[start] = cost, at
			}
			if end == len(text) {
				break
			}
			at, known = l.steps[step(at, text[end])]
		}
		costs[start%window] = cheapest
	}
	for start := 0; start < len(text); start += len(l.words[first[start]].symbols) {
		tokens = append(tokens, first[start])
	}
	return tokens
}

// entryBits is the cost of listing a word: its symbols, its end and its count.
func (l *lexicon) entryBits(length, count int) float64 {
	return float64(length+1)*math.Log2(float64(l.alphabet+1)) + universal.Bits(uint64(count))
}

func (l *lexicon) bits() (lexicon, text float64) {
	lexicon = math.Log2(float64(l.alphabet + 1)) // an empty word ends the list
	for _, w := range l.words {
		if w.count > 0 {
			lexicon += l.entryBits(len(w.symbols), w.count)
			text += float64(w.count) * w.bits
		}
	}
	return lexicon, text
}

func (l *lexicon) total() float64 {
	lexicon, text := l.bits()
	return lexicon + text
}

// join adds the pairs of words that would pay for their entries.
func (l *lexicon) join(tokens []int32, longest int) {
	counts := map[uint64]int{}
	for i, id := range tokens[1:] {
		if len(l.words[tokens[i]].symbols)+len(l.words[id].symbols) <= longest {
			counts[step(tokens[i], id)]++
		}
	}
	saving := map[uint64]float64{}
	for key, n := range counts {
		a, b := l.words[key>>32], l.words[uint32(key)]
		if s := float64(n)*(a.bits+b.bits-math.Log2(float64(l.tokens)/float64(n))) - l.entryBits(len(a.symbols)+len(b.symbols), n); s > 0 {
			saving[key] = s
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(saving), func(a, b uint64) int { return cmp.Or(cmp.Compare(saving[b], saving[a]), cmp.Compare(a, b)) }) {
		w := l.find(slices.Concat(l.words[key>>32].symbols, l.words[uint32(key)].symbols))
		l.price(w, w.count+counts[key])
	}
}

// prune drops each word whose uses would cost less in other words than its entry does.
func (l *lexicon) prune() {
	for id := len(l.words) - 1; id >= l.alphabet; id-- {
		w := &l.words[id]
		if w.count == 0 {
			continue
		}
		var instead float64
		for _, part := range l.segment(w.symbols, int32(id)) {
			instead += math.Log2(float64(l.tokens) / float64(l.words[part].count+w.count))
		}
		if float64(w.count)*(instead-w.bits) < l.entryBits(len(w.symbols), w.count) {
			w.bits = math.Inf(1)
		}
	}
}
