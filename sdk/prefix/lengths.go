// Package prefix builds prefix codes and reads and writes their bits.
package prefix

import (
	"math/bits"
	"slices"
)

// MaxLength is the longest code.
const MaxLength = 56

// Huffman returns the code length of each symbol, none over limit, and 0 for a
// weight of 0. A lone symbol gets 1. There may be 2^limit symbols, and weights
// must fit in 64 bits beside a symbol's number.
func Huffman(weights []uint64, limit int) []uint8 {
	width := bits.Len(uint(len(weights)))
	sorted := make([]uint64, 0, 128) // weight and symbol
	for symbol, w := range weights[:usedLength(weights)] {
		if w > 0 {
			sorted = append(sorted, w<<width|uint64(symbol))
		}
	}
	slices.Sort(sorted)
	perLength := depths(sorted, width, limit)

	// Cutting long codes to the limit overfilled the tree. Each step moves one of
	// them beside the deepest shorter code, which frees one place.
	var filled uint64
	for length, n := range perLength[:limit+1] {
		filled += uint64(n) << (limit - length)
	}
	for ; filled > 1<<limit; filled-- {
		length := limit - 1
		for perLength[length] == 0 {
			length--
		}
		perLength[limit]--
		perLength[length]--
		perLength[length+1] += 2
	}
	lengths := make([]uint8, len(weights))
	for _, entry := range sorted {
		for perLength[limit] == 0 {
			limit--
		}
		perLength[limit]--
		lengths[entry&(1<<width-1)] = uint8(limit)
	}
	return lengths
}

// depths counts the leaves at each depth of Huffman's tree, taking any below limit to be at it.
func depths(sorted []uint64, width, limit int) (perLength [MaxLength + 1]int) {
	if len(sorted) < 2 {
		perLength[1] = len(sorted)
		return perLength
	}
	// Joined nodes come out in order of weight, so they are a second queue. Once a
	// node is joined, it holds its parent, and in the end its depth.
	type node struct {
		weight         uint64
		parent, leaves int32
	}
	nodes := append(make([]node, 0, 128), make([]node, len(sorted)-1)...)
	leaf, joined := 0, 0
	for i := range nodes {
		for range 2 {
			if leaf < len(sorted) && (joined == i || sorted[leaf]>>width <= nodes[joined].weight) {
				nodes[i].weight += sorted[leaf] >> width
				nodes[i].leaves++
				leaf++
			} else {
				nodes[i].weight += nodes[joined].weight
				nodes[joined].parent = int32(i)
				joined++
			}
		}
	}
	for i := len(nodes) - 1; i >= 0; i-- {
		depth := nodes[nodes[i].parent].parent + 1
		if i == len(nodes)-1 {
			depth = 1
		}
		nodes[i].parent = depth
		perLength[min(int(depth), limit)] += int(nodes[i].leaves)
	}
	return perLength
}
