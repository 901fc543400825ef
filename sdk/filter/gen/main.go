// Gen writes the AVX2 routines of the shuffles.
//
// Each 16-byte lane of a set of registers holds 16 numbers. An interleave rotates
// the bits of every byte's index there by one place. So four of them turn
// (number, plane) into (plane, number), and log2(width) of them turn it back.
package main

import (
	"fmt"
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	// A set of registers holds setNumbers. A loop takes two sets, and so a whole cache line of each plane.
	setNumbers, loopNumbers = 32, 64
	lane                    = 16
	// ahead is how far the planes are fetched before they are needed, since the CPU does not follow so many streams.
	ahead = 256
)

func main() {
	ConstraintExpr("amd64,!noasm")
	for _, width := range []int{2, 4, 8} {
		shuffle(width)
		unshuffle(width, false)
		unshuffle(width, true)
	}
	transpose()
	Generate()
}

func begin(name, signature string) (dst, src reg.Register) {
	TEXT(name, NOSPLIT, signature)
	Pragma("noescape")
	return Load(Param("dst"), GP64()), Load(Param("src"), GP64())
}

const routine = "func(dst, src *byte, numbers, stride int)"

// loop calls set with the place of each set's numbers, and its place in each plane.
func loop(width int, numbers, firstPlane reg.Register, set func(numbers Mem, planes []Mem)) {
	count, stride, done := Load(Param("numbers"), GP64()), Load(Param("stride"), GP64()), GP64()
	starts := []reg.Register{firstPlane}
	for len(starts) < width {
		next := GP64()
		LEAQ(Mem{Base: starts[len(starts)-1], Index: stride, Scale: 1}, next)
		starts = append(starts, next)
	}
	XORQ(done, done)
	Label("next")
	for _, start := range starts {
		PREFETCHT0(Mem{Base: start, Index: done, Scale: 1, Disp: ahead})
	}
	for first := 0; first < loopNumbers; first += setNumbers {
		var planes []Mem
		for _, start := range starts {
			planes = append(planes, Mem{Base: start, Index: done, Scale: 1, Disp: first})
		}
		set(Mem{Base: numbers, Disp: first * width}, planes)
	}
	ADDQ(U32(loopNumbers*width), numbers)
	ADDQ(U32(loopNumbers), done)
	CMPQ(done, count)
	JB(LabelRef("next"))
}

func end() {
	VZEROUPPER()
	RET()
}

func interleave(in []reg.VecVirtual, times int) []reg.VecVirtual {
	half := len(in) / 2
	for range times {
		var out []reg.VecVirtual
		for i := range half {
			low, high := YMM(), YMM()
			VPUNPCKLBW(in[half+i], in[i], low)
			VPUNPCKHBW(in[half+i], in[i], high)
			out = append(out, low, high)
		}
		in = out
	}
	return in
}

func shuffle(width int) {
	dst, src := begin(fmt.Sprint("shuffle", width), routine)
	loop(width, src, dst, func(numbers Mem, planes []Mem) {
		var set []reg.VecVirtual
		for i := range width {
			r := YMM()
			VBROADCASTI128(numbers.Offset(i*lane), r)
			VINSERTI128(U8(1), numbers.Offset((width+i)*lane), r, r)
			set = append(set, r)
		}
		for i, r := range interleave(set, 4) {
			VMOVDQU(r, planes[i])
		}
	})
	end()
}

func unshuffle(width int, streaming bool) {
	const lowLanes, highLanes = 0x20, 0x31
	name, store := "unshuffle", VMOVDQU
	if streaming {
		name, store = "unshuffleStreaming", VMOVNTDQ
	}
	dst, src := begin(fmt.Sprint(name, width), routine)
	loop(width, dst, src, func(numbers Mem, planes []Mem) {
		var set []reg.VecVirtual
		for _, plane := range planes {
			r := YMM()
			VMOVDQU(plane, r)
			set = append(set, r)
		}
		set = interleave(set, bits.Len(uint(width))-1)
		for half, lanes := range []U8{lowLanes, highLanes} {
			for i := 0; i < width; i += 2 {
				r := YMM()
				VPERM2I128(lanes, set[i+1], set[i], r)
				store(r, numbers.Offset((half*width+i)*lane))
			}
		}
	})
	if streaming {
		SFENCE()
	}
	end()
}

// transpose is transposeBits on four squares at a time.
func transpose() {
	dst, src := begin("transpose", "func(dst, src *byte, size int)")
	size, done := Load(Param("size"), GP64()), GP64()
	var masks []reg.VecVirtual
	for _, mask := range []U64{0x00AA00AA00AA00AA, 0x0000CCCC0000CCCC, 0x00000000F0F0F0F0} {
		scalar, vector := GP64(), YMM()
		MOVQ(mask, scalar)
		VMOVQ(scalar, vector.AsX())
		VPBROADCASTQ(vector.AsX(), vector)
		masks = append(masks, vector)
	}
	XORQ(done, done)
	Label("next")
	squares, differing := YMM(), YMM()
	VMOVDQU(Mem{Base: src, Index: done, Scale: 1}, squares)
	for i, mask := range masks {
		distance := U8(7 << i)
		VPSRLQ(distance, squares, differing)
		VPXOR(squares, differing, differing)
		VPAND(mask, differing, differing)
		VPXOR(differing, squares, squares)
		VPSLLQ(distance, differing, differing)
		VPXOR(differing, squares, squares)
	}
	VMOVDQU(squares, Mem{Base: dst, Index: done, Scale: 1})
	ADDQ(U32(2*lane), done)
	CMPQ(done, size)
	JB(LabelRef("next"))
	end()
}
