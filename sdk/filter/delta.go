package filter

import "unsafe"

type number interface {
	uint8 | uint16 | uint32 | uint64
}

// These are by width.
var (
	deltas = map[int]step{1: delta[uint8](), 2: delta[uint16](), 4: delta[uint32](), 8: delta[uint64]()}
	xors   = map[int]step{1: xor[uint8](), 2: xor[uint16](), 4: xor[uint32](), 8: xor[uint64]()}
)

// delta replaces each number with its difference from the one before, which wraps around.
func delta[N number]() step {
	subtract := func(dst, src []N) {
		var previous N
		for i, n := range src {
			dst[i] = n - previous
			previous = n
		}
	}
	add := func(dst, src []N) {
		var sum N
		for i, n := range src {
			sum += n
			dst[i] = sum
		}
	}
	return onNumbers(subtract, add)
}

// xor keeps the bits in which each number differs from the one before.
func xor[N number]() step {
	differ := func(dst, src []N) {
		var previous N
		for i, n := range src {
			dst[i] = n ^ previous
			previous = n
		}
	}
	restore := func(dst, src []N) {
		var bits N
		for i, n := range src {
			bits ^= n
			dst[i] = bits
		}
	}
	return onNumbers(differ, restore)
}

// onNumbers reads numbers in the CPU's own byte order, which is little-endian on all that entrobench is built for.
func onNumbers[N number](forward, inverse func(dst, src []N)) step {
	width := int(unsafe.Sizeof(N(0)))
	numbers := func(b []byte) []N { return unsafe.Slice((*N)(unsafe.Pointer(unsafe.SliceData(b))), len(b)/width) }
	return inGroups(width, step{
		forward: func(dst, src []byte) { forward(numbers(dst), numbers(src)) },
		inverse: func(dst, src []byte) { inverse(numbers(dst), numbers(src)) },
	})
}
