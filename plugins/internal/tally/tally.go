// Package tally codes symbols by how often they have occurred, in memory that
// grows with the symbols seen and not with the alphabet.
package tally

import (
	"math/big"
	"unsafe"

	"github.com/entrobench/entrobench/sdk/arith"
)

// maxWeight leaves room for any alphabet within a coder's total.
const maxWeight = 1 << 31

// A Forest holds search trees of counts. In each, a symbol weighs 1, and step
// more for each time that it has occurred.
type Forest struct {
	nodes          []node
	alphabet, step uint32
	// Symbols often come in rising order, which would make a list of a tree.
	// Multiplying by about the golden section of the alphabet spreads them.
	spread, gather uint64
}

// A Tree is the index of a head node, whose weight is the total and whose first child is the root.
type Tree uint32

// NodeSize is in bytes.
const NodeSize = int(unsafe.Sizeof(node{}))

type node struct {
	key, weight uint32
	below       uint32 // the weight in the left subtree
	child       [2]uint32
}

// NewForest returns a forest without trees.
func NewForest(alphabet int, step uint32) *Forest {
	spread, gather, size := big.NewInt(int64(uint64(alphabet)*0x9e3779b9>>32)), new(big.Int), big.NewInt(int64(alphabet))
	for gather.ModInverse(spread, size) == nil {
		spread.Add(spread, big.NewInt(1))
	}
	return &Forest{nodes: make([]node, 1, 64), alphabet: uint32(alphabet), step: step, spread: spread.Uint64(), gather: gather.Uint64()}
}

// Len returns the number of nodes.
func (f *Forest) Len() int { return len(f.nodes) }

// Clear removes all trees.
func (f *Forest) Clear() { f.nodes = f.nodes[:1] }

// Plant adds an empty tree.
func (f *Forest) Plant() Tree {
	f.nodes = append(f.nodes, node{})
	return Tree(len(f.nodes) - 1)
}

func (f *Forest) times(x uint32, factor uint64) uint32 {
	return uint32(uint64(x) * factor % uint64(f.alphabet))
}

// Code codes and counts a symbol, as model.Model does.
func (f *Forest) Code(c *arith.Coder, t Tree, symbol int) int {
	head := &f.nodes[t]
	if head.weight >= maxWeight {
		*head = node{}
	}
	target, key := c.Begin(head.weight+f.alphabet), f.times(uint32(symbol), f.spread)
	head.weight += f.step
	var below uint32 // the weight that smaller keys have earned
	link := &head.child[0]
	for *link != 0 {
		n := &f.nodes[*link]
		start := below + n.below + n.key
		left, right := key < n.key, key > n.key
		if symbol < 0 {
			left, right = target < start, target > start+n.weight
		}
		switch {
		case left:
			n.below, link = n.below+f.step, &n.child[0]
		case right:
			below, link = below+n.below+n.weight, &n.child[1]
		default:
			c.End(start, n.weight+1)
			n.weight += f.step
			return int(f.times(n.key, f.gather))
		}
	}
	if symbol < 0 {
		key = target - below
	}
	c.End(below+key, 1)
	*link = uint32(len(f.nodes))
	f.nodes = append(f.nodes, node{key: key, weight: f.step})
	return int(f.times(key, f.gather))
}

// Tries returns a symbol's place, from 1, by weight and then by number.
func (f *Forest) Tries(t Tree, symbol int) int {
	var own uint32
	f.walk(f.nodes[t].child[0], func(other int, weight uint32) {
		if other == symbol {
			own = weight
		}
	})
	tries := 1
	if own == 0 {
		tries += symbol
	}
	f.walk(f.nodes[t].child[0], func(other int, weight uint32) {
		if own == 0 && other > symbol || own > 0 && (weight > own || weight == own && other < symbol) {
			tries++
		}
	})
	return tries
}

func (f *Forest) walk(at uint32, visit func(symbol int, weight uint32)) {
	for ; at != 0; at = f.nodes[at].child[1] {
		visit(int(f.times(f.nodes[at].key, f.gather)), f.nodes[at].weight)
		f.walk(f.nodes[at].child[0], visit)
	}
}
