// Package cm is a context mixer in the manner of PAQ: many contexts each predict
// the next bit, and a small network learns how far to trust each.
//
// It takes four bits at a step. Their 15 possible decisions lie side by side in a
// vector, so a context costs one fetch and a few instructions for all of them.
package cm

import (
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/arith"
	"github.com/entrobench/entrobench/sdk/model"
)

// A level is the number of contexts in use.
var levels = map[string]int{"fast": 4, "strong": 8, "max": maxContexts}

// CM has word and match models at every level.
var CM = sdk.Model{
	Name: "cm",
	Doc:  "context mixing, with word and match models",
	Params: []sdk.Param{
		sdk.Choice("level", []string{"strong", "fast", "max"}, "8, 4 or 10 contexts"),
		sdk.Size("memory", "1GiB", 1<<16, 32<<30, "for the contexts' statistics"),
	},
	MaxInput: 1<<32 - 1,
	New: func(p sdk.Params, s model.Shape) (model.Model, error) {
		return newCM(s, levels[p.Text("level")], p.Size("memory")), nil
	},
}

type cm struct {
	mixer   mixer // first, so that its vectors are aligned
	table   table
	tree    tree
	match   matcher
	reading reading

	// past sums up the symbols so far. next does so too, as if a guess at the next had come true.
	past, next *past

	alphabet int
	sample   []uint32 // the first symbols. When it is full, the model adapts to them.
	salt     uint64   // sets the contexts after that apart from those before
}

func newCM(s model.Shape, contexts int, memory int64) *cm {
	m := &cm{
		table:    newTable(min(memory, int64(s.Length)*int64(contexts)*6+1<<17)),
		tree:     newTree(s.Alphabet, nil),
		match:    newMatcher(s),
		past:     new(past),
		next:     new(past),
		alphabet: s.Alphabet,
		sample:   make([]uint32, 0, min(s.Length/8, 1<<16)),
	}
	m.mixer.start(contexts)
	m.reading.start(s)
	return m
}

func (m *cm) Release() {
	m.table.release()
	m.match.release()
}

func (m *cm) Code(c *arith.Coder, symbol int) int {
	guess := symbol
	if symbol < 0 {
		guess = m.match.guess(m.reading.follower(m.past))
	}
	m.expect(guess)

	// A decoder's way is only a guess, and serves only to fetch.
	node, way, previous := m.tree.root(), m.tree.digits[guess], int(byte(m.past.recent))
	if way.more() {
		m.fetch(m.past, m.tree.child(node, way.first()))
	}
	grade, expected := m.match.grade(), m.match.guess(0)
	var foretold digits // by a match of the top grade, while it holds
	if grade == matchGrades-1 {
		foretold = m.tree.digits[expected]
	}
	for deeper := 0; node.isInner(); deeper, way = 1, way.rest() {
		m.past.contexts[0] = uint64(expected*matchGrades+grade)<<8 | uint64(previous)
		if foretold != 0 {
			// Taking the key away makes this the same context at every node, so it is soon learned.
			m.past.contexts[0] = ^uint64(foretold.first()<<1|deeper) - m.key(node)
		}
		known := find(&m.mixer.inputs, &m.table, &m.past.contexts, m.key(node))
		m.mixer.mix((known*matchGrades+grade)<<1|deeper, previous<<1|deeper, int(node)<<2|m.past.letters)
		digit := m.mixer.code(c, m.tree.width(node), way.first())
		foretold = foretold.after(digit)
		// What comes next is fetched before this step is learned, so that the two overlap.
		if node = m.tree.child(node, digit); node.isInner() {
			if digit != way.first() {
				m.fetch(m.past, node)
			}
		} else if node.symbol() != guess {
			m.expect(node.symbol())
		}
		m.mixer.learn()
	}

	symbol = node.symbol()
	m.reading.learn(m.past, symbol)
	m.past, m.next = m.next, m.past
	m.match.add(symbol, m.past.recent)
	if len(m.sample) < cap(m.sample) {
		if m.sample = append(m.sample, uint32(symbol)); len(m.sample) == cap(m.sample) {
			m.adapt()
		}
	}
	return symbol
}

// expect fetches what the symbol after the next one will need, if the next is this one.
func (m *cm) expect(symbol int) {
	m.reading.advance(m.next, m.past, symbol)
	m.fetch(m.next, m.tree.root())
}

func (m *cm) fetch(p *past, n node) {
	fetch(&m.table, p.contexts[1:m.mixer.inputs.contexts], m.key(n)+golden)
}

// key sets the contexts of one node apart from those of the others.
func (m *cm) key(n node) uint64 { return (m.salt + uint64(n)) * 0xd6e8feb86659fd93 }

// adapt chooses contexts and a tree that suit the symbols so far, and learns those again.
func (m *cm) adapt() {
	sample := m.sample
	m.match.rewind()
	m.reading.adapt(sample)
	// Bytes that are not text keep their own bits, which mean something.
	if m.reading.text || m.alphabet != 256 {
		m.tree = newTree(m.alphabet, sample)
	}
	*m.past, *m.next, m.sample, m.salt = past{}, past{}, nil, 1<<32
	meter := arith.NewMeter()
	for _, symbol := range sample {
		m.Code(meter, int(symbol))
	}
}
