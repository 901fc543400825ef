// Package ctw is context-tree weighting (Willems, Shtarkov and Tjalkens 1995).
// Each bit of a symbol has a tree of its own for each value of the bits before
// it, and the trees branch on whole earlier symbols.
package ctw

import (
	"math/bits"
	"slices"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/arith"
	"github.com/entrobench/entrobench/sdk/model"
)

const maxDepth = 32

// CTW stops growing its trees when its memory is full.
var CTW = sdk.Model{
	Name: "ctw",
	Doc:  "context-tree weighting",
	Params: []sdk.Param{
		sdk.Int("depth", 12, 0, maxDepth, "longest context"),
		sdk.Size("memory", "768MiB", 1<<16, 32<<30, "for the trees"),
	},
	MaxInput: 1<<32 - 2*maxDepth,
	New: func(p sdk.Params, s model.Shape) (model.Model, error) {
		const nodeBytes, nodesPerBit = 12, 5
		size := min(p.Size("memory")/nodeBytes, int64(s.Length*s.Width()+64)*nodesPerBit)
		m := &ctw{depth: p.Int("depth"), width: s.Width(), nodes: pool.Get(int(size) + probes)}
		m.history = make([]int32, m.depth)
		return m, nil
	},
}

// Chances are out of one.
const (
	oneBits = 24
	one     = 1 << oneBits
)

// A node is a context. One that has had only a single longer context has no
// children, which would all be copies of it, and remembers a place with that context.
type node struct {
	check  uint16 // 0 if the slot is free
	counts [2]uint8
	// own is the chance that this context is long enough, given what it has seen.
	own   uint32
	place uint32
}

const branched = 1<<32 - 1

type ctw struct {
	depth, width int
	nodes        []node
	history      []int32
	// hashes holds that of the context of each length.
	hashes [maxDepth + 1]uint64
	path   [maxDepth + 1]*node
}

var pool model.Pool[node]

func (m *ctw) Release() { pool.Put(m.nodes) }

func extend(hash uint64, symbol int32) uint64 {
	hash = (hash + uint64(symbol) + 1) * 0x9e3779b97f4a7c15
	return hash ^ hash>>32
}

const probes = 8

// find returns nil if there is no room. A new node is a copy of like.
func (m *ctw) find(context, tree uint64, like node) (n *node, isNew bool) {
	hash := (context + tree) * 0xd6e8feb86659fd93
	at, _ := bits.Mul64(hash, uint64(len(m.nodes)-probes))
	like.check = uint16(hash>>12) | 1
	for i := range m.nodes[at:][:probes] {
		switch n := &m.nodes[at+uint64(i)]; n.check {
		case like.check:
			return n, false
		case 0:
			*n = like
			return n, true
		}
	}
	return nil, false
}

// descend fills the path from the root, and returns its length.
func (m *ctw) descend(tree uint64) int {
	now := len(m.history)
	for depth := 0; ; depth++ {
		n, isNew := m.find(m.hashes[depth], tree, node{own: one / 2, place: uint32(now)})
		if m.path[depth] = n; n == nil {
			return depth
		} else if isNew || depth == m.depth {
			return depth + 1
		}
		if n.place != branched {
			theirs := m.history[int(n.place)-m.depth : int(n.place)-depth]
			if slices.Equal(theirs, m.history[now-m.depth:now-depth]) {
				return depth + 1
			}
			m.find(extend(m.hashes[depth], theirs[len(theirs)-1]), tree, *n)
			n.place = branched
		}
	}
}

func (m *ctw) Code(c *arith.Coder, symbol int) int {
	for depth := range m.depth {
		m.hashes[depth+1] = extend(m.hashes[depth], m.history[len(m.history)-1-depth])
	}
	coded := 1
	for i := m.width - 1; i >= 0; i-- {
		path := m.path[:m.descend(extend(1, int32(coded)))]
		// The chance of a 1, by each node alone and by its whole subtree.
		var alone, weighted [maxDepth + 1]int64
		p := int64(one / 2)
		for depth, n := range slices.Backward(path) {
			if alone[depth] = estimate(n.counts); depth == len(path)-1 {
				p = alone[depth]
			}
			p += (alone[depth] - p) * int64(n.own) >> oneBits
			weighted[depth] = p
		}
		bit := c.Bit(uint32(min(max(p>>(oneBits-16), 1), arith.One-1)), symbol>>i&1)
		for depth, n := range path {
			n.learn(bit, alone[depth], weighted[depth])
		}
		coded = coded<<1 | bit
	}
	symbol = coded - 1<<m.width
	m.history = append(m.history, int32(symbol))
	return symbol
}

func (n *node) learn(bit int, alone, weighted int64) {
	if bit == 0 {
		alone, weighted = one-alone, one-weighted
	}
	// Bayes's rule. The limits let a node change its mind when the source does.
	n.own = uint32(min(max(int64(n.own)*alone/weighted, one>>12), one-one>>10))
	if n.counts[bit] == 255 {
		n.counts = [2]uint8{n.counts[0] - n.counts[0]/2, n.counts[1] - n.counts[1]/2}
	}
	n.counts[bit]++
}

// surprises holds the chance that a bit differs from the n before it, all alike,
// by the zero-redundancy estimator: half Krichevsky–Trofimov, and a quarter each that all bits are 0 or 1.
var surprises = func() (table [256]int64) {
	kt := int64(one / 2)
	table[0] = one / 2
	for n := int64(1); n < 256; n++ {
		next := kt * (2*n + 1) / (2*n + 2)
		table[n], kt = (kt-next)*one/(kt+one/2), next
	}
	return table
}()

// estimate returns the chance of a 1.
func estimate(counts [2]uint8) int64 {
	switch zeros, ones := uint32(counts[0]), uint32(counts[1]); {
	case ones == 0:
		return surprises[zeros]
	case zeros == 0:
		return one - surprises[ones]
	default:
		return int64((2*ones + 1) << 22 / (2*(zeros+ones) + 2) << 2)
	}
}
