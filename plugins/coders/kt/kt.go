// Package kt holds the Krichevsky–Trofimov model: in each context, a symbol
// seen c times in n has the chance (c + ½) / (n + D/2), for an alphabet of D.
package kt

import (
	"github.com/entrobench/entrobench/plugins/internal/tally"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/arith"
	"github.com/entrobench/entrobench/sdk/model"
)

// KT takes time in proportion to log D for each symbol.
var KT = sdk.Model{
	Name: "kt",
	Doc:  "the Krichevsky–Trofimov model of a fixed order",
	Params: []sdk.Param{
		sdk.Int("order", 1, 0, 32, "symbols of context"),
		sdk.Size("memory", "1GB", 1e5, 16e9, "the model starts afresh when it has grown to this"),
	},
	New: func(p sdk.Params, s model.Shape) (model.Model, error) {
		return New(s, p.Int("order"), 2, p.Size("memory")), nil
	},
}

// Ranking a symbol looks at all that its context has seen.
const largestGuessed = 1024

// New makes a model in which an occurrence weighs step times what every symbol
// has to begin with. That of Krichevsky and Trofimov has a step of 2.
func New(s model.Shape, order int, step uint32, memory int64) model.Model {
	const bytesPerEntry = 64 // a node and, at worst, a context of its own
	m := &counter{
		forest: tally.NewForest(s.Alphabet, step), contexts: map[uint64]tally.Tree{},
		recent: make([]uint64, order), oldest: 1, limit: int(memory / bytesPerEntry),
	}
	for range order {
		m.oldest *= multiplier
	}
	if s.Alphabet <= largestGuessed {
		return guesser{m}
	}
	return m
}

const multiplier = 0x9e3779b97f4a7c15

type counter struct {
	forest   *tally.Forest
	contexts map[uint64]tally.Tree
	limit    int

	// hash is a polynomial in the recent symbols. If two contexts collide, they
	// do so for the decoder too.
	hash, oldest uint64
	recent       []uint64
	place        int
}

func (m *counter) Code(c *arith.Coder, symbol int) int {
	if m.forest.Len() >= m.limit {
		m.forest.Clear()
		clear(m.contexts)
	}
	tree, seen := m.contexts[m.hash]
	if !seen {
		tree = m.forest.Plant()
		m.contexts[m.hash] = tree
	}
	if symbol = m.forest.Code(c, tree, symbol); len(m.recent) > 0 {
		mixed := uint64(symbol+1) * multiplier
		mixed ^= mixed >> 29
		m.hash = m.hash*multiplier + mixed - m.recent[m.place]*m.oldest
		m.recent[m.place] = mixed
		m.place = (m.place + 1) % len(m.recent)
	}
	return symbol
}

type guesser struct{ *counter }

func (g guesser) Tries(symbol int) int {
	if tree, seen := g.contexts[g.hash]; seen {
		return g.forest.Tries(tree, symbol)
	}
	return symbol + 1
}
