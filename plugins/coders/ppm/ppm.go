// Package ppm predicts by partial matching (Cleary and Witten 1984). A symbol is
// coded in the longest context that has seen it, after an escape from each
// longer one, whose symbols are then excluded. As in Shkarin's PPMII, escapes
// are learned, and a new symbol inherits its count from where it was found.
package ppm

import (
	"github.com/entrobench/entrobench/plugins/internal/tally"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/model"
)

const maxOrder = 32

// PPM takes any alphabet.
var PPM = sdk.Model{
	Name: "ppm",
	Doc:  "prediction by partial matching",
	Params: []sdk.Param{
		sdk.Int("order", 6, 1, maxOrder, "longest context"),
		sdk.Size("memory", "512MiB", 1<<20, 16<<30, "the model starts afresh when it has grown to this"),
	},
	New: func(p sdk.Params, s model.Shape) (model.Model, error) {
		return newPPM(s, p.Int("order"), p.Size("memory")), nil
	},
}

// Codec returns a coder of bytes, for other coders' side information.
func Codec(order int) sdk.Codec {
	return sdk.ModelCodec(func(s model.Shape) (model.Model, error) { return newPPM(s, order, 64<<20), nil })
}

func newPPM(s model.Shape, order int, memory int64) model.Model {
	if s.Alphabet <= 256 {
		return start(&bytePool, s, order, memory)
	}
	return start(&widePool, s, order, memory)
}

var (
	bytePool model.Pool[context[byte]]
	widePool model.Pool[context[int32]]
)

type ppm[S model.Symbol] struct {
	trie[S]
	pool *model.Pool[context[S]]
	// safe is the number of symbols that are sure to fit in memory.
	safe int

	top     link   // the longest context
	depth   int    // its order
	history uint32 // a 1 for each of the latest symbols that needed an escape
	recent  uint32 // their low bytes

	// novel codes the symbols that not even the root has.
	novel     *tally.Forest
	novelTree tally.Tree

	sieve              sieve
	streaks            streaks
	lone, first, later escaper
}

func start[S model.Symbol](pool *model.Pool[context[S]], s model.Shape, order int, memory int64) *ppm[S] {
	m := &ppm[S]{pool: pool, novel: tally.NewForest(s.Alphabet, 2), sieve: sieve{excluded: make([]uint32, s.Alphabet)}}
	m.trie = newTrie(pool, s.Length, order, memory)
	copy(m.lone.weights[0][:], lonePriors[:])
	copy(m.first.weights[0][:], priors[:])
	copy(m.later.weights[0][:], priors[:])
	m.restart()
	return m
}

// Release clears nothing, since what a slot held before changes no result.
func (m *ppm[S]) Release() { m.pool.Put(m.slots[:0]) }

func (m *ppm[S]) restart() {
	m.clear()
	m.novel.Clear()
	m.top, m.depth, m.novelTree = root, 0, m.novel.Plant()
}

// Tries guesses the symbols of the longest context first, the commoner before
// the rarer, and then the unseen ones by number.
func (m *ppm[S]) Tries(symbol int) int {
	m.sieve.reset()
	excluded, stamp := m.sieve.excluded, m.sieve.stamp
	tries, passed := 1, 0
	for at := m.top; at != 0; at = m.slots[at].suffix {
		e, place := m.find(&m.slots[at], S(symbol))
		var own uint8
		if place >= 0 {
			own = e.counts[place]
		}
		for i, other := range e.symbols[:m.slots[at].size()] {
			if count := e.counts[i]; excluded[other] != stamp && int(other) != symbol && (count > own || count == own && i < place) {
				if tries++; int(other) < symbol {
					passed++
				}
			}
			excluded[other] = stamp
		}
		if place >= 0 {
			return tries
		}
	}
	return tries + symbol - passed
}
