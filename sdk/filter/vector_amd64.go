//go:build !noasm

package filter

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

//go:generate go run ./gen -out gen_amd64.s -stubs gen_amd64.go -pkg filter

// A routine moves numbers, a multiple of routineNumbers, to or from planes that lie stride bytes apart.
type routine func(dst, src *byte, numbers, stride int)

const routineNumbers = 64

// These are by width.
var (
	shuffles   = [...]routine{2: shuffle2, 4: shuffle4, 8: shuffle8}
	unshuffles = [...]routine{2: unshuffle2, 4: unshuffle4, 8: unshuffle8}
	// These write past the cache, which spares reading each line first. They need an aligned dst.
	streamingUnshuffles = [...]routine{2: unshuffleStreaming2, 4: unshuffleStreaming4, 8: unshuffleStreaming8}
)

// shuffleVectors returns how many numbers it moved. The caller moves the rest.
func shuffleVectors(dst, src []byte, width int) int { return shuffles[width].run(dst, src, width) }

func unshuffleVectors(dst, src []byte, width int) int {
	const beyondCache, alignment = 16 << 20, 32
	if len(dst) >= beyondCache && uintptr(unsafe.Pointer(&dst[0]))%alignment == 0 {
		return streamingUnshuffles[width].run(dst, src, width)
	}
	return unshuffles[width].run(dst, src, width)
}

func (r routine) run(dst, src []byte, width int) int {
	count := len(src) / width
	numbers := count - count%routineNumbers
	if !cpu.X86.HasAVX2 || numbers == 0 {
		return 0
	}
	r(&dst[0], &src[0], numbers, count)
	return numbers
}

// transposeVectors returns how many bytes it did.
func transposeVectors(dst, src []byte) int {
	size := len(src) - len(src)%32
	if !cpu.X86.HasAVX2 || size == 0 {
		return 0
	}
	transpose(&dst[0], &src[0], size)
	return size
}
