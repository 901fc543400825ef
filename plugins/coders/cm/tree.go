package cm

import (
	"cmp"
	"math/bits"
	"slices"
)

// A node is an index into tree.children, or else the complement of a symbol.
type node int32

func (n node) isInner() bool { return n >= 0 }
func (n node) symbol() int   { return int(^n) }

// digits is a way down the tree: four bits a step, from the lowest, and then a 1.
type digits uint64

func (d digits) first() int   { return int(d & 15) }
func (d digits) rest() digits { return d >> 4 }
func (d digits) more() bool   { return d >= 1<<8 }

// after returns the rest of the way if it starts with that digit, and else 0.
func (d digits) after(digit int) digits {
	if d.first() != digit {
		return 0
	}
	return d.rest()
}

// A tree is a Huffman code in base 16. It gives the commonest symbols of a text
// one step each, where their bytes would take two.
type tree struct {
	children [][16]node
	digits   []digits // by symbol
	// short is the number of bits in a digit of node 0, which alone may lack children.
	short int
}

func (t *tree) root() node                   { return node(len(t.children) - 1) }
func (t *tree) child(n node, digit int) node { return t.children[n][digit&15] }

func (t *tree) width(n node) int {
	if n == 0 {
		return t.short
	}
	return 4
}

type weighted struct {
	node   node
	weight uint64
}

// newTree suits a sample. Without one, the digits of a byte are its nibbles.
func newTree(alphabet int, sample []uint32) tree {
	// Every symbol gets one count, and its share of an eighth of the sample. That bounds the depth.
	leaves := make([]weighted, alphabet)
	for symbol := range leaves {
		leaves[symbol] = weighted{node(^symbol), uint64(alphabet + len(sample)/8)}
	}
	for _, symbol := range sample {
		leaves[symbol].weight += uint64(alphabet)
	}
	slices.SortStableFunc(leaves, func(a, b weighted) int { return cmp.Compare(a.weight, b.weight) })

	n := min(alphabet, (alphabet+13)%15+2) // leaves every later node full
	t := tree{digits: make([]digits, alphabet), short: bits.Len(uint(n - 1))}
	for inner := []weighted(nil); len(leaves) > 0 || len(inner) > 1; n = 16 {
		var children [16]node
		var sum uint64
		for i := range n {
			lightest := &leaves
			if len(leaves) == 0 || len(inner) > 0 && inner[0].weight < leaves[0].weight {
				lightest = &inner
			}
			children[i], sum, *lightest = (*lightest)[0].node, sum+(*lightest)[0].weight, (*lightest)[1:]
		}
		// Symbols that are near in number tend to be alike, and so share their first bits.
		slices.SortFunc(children[:n], func(a, b node) int { return cmp.Compare(b, a) })
		for i := n; i < len(children); i++ {
			children[i] = children[0] // only a damaged stream comes here
		}
		t.children = append(t.children, children)
		inner = append(inner, weighted{t.root(), sum})
	}
	t.label(t.root(), 0, 0)
	return t
}

func (t *tree) label(n node, way digits, shift int) {
	if !n.isInner() {
		t.digits[n.symbol()] = way | 1<<shift
		return
	}
	for digit, child := range slices.Backward(t.children[n][:]) {
		t.label(child, way|digits(digit)<<shift, shift+4)
	}
}
