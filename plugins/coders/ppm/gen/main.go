// Gen writes the AVX2 twins of the sieve's routines, for bytes. They take 16 entries at a time.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	. "github.com/entrobench/entrobench/plugins/internal/emit"
)

func main() {
	ConstraintExpr("amd64,!noasm")
	sift()
	locate()
	Generate()
}

// bitmap returns the two halves of a set of the symbols that are ruled out, each in both halves of a register.
// There is at least one such symbol.
func bitmap() (low, high reg.VecVirtual) {
	symbols, n, set := Load(Param("ruledOut"), GP64()), Load(Param("m"), GP64()), YMM()
	VPXOR(set, set, set)
	table := GP64()
	LEAQ(Words("singletons", 256, func(symbol, lane int) int { return 1 << (symbol % 16) * (1 - min(symbol/16^lane, 1)) }), table)
	Label("mark")
	symbol := GP64()
	MOVBLZX(Mem{Base: symbols, Index: n, Scale: 1, Disp: -1}, symbol.As32())
	SHLL(U8(5), symbol.As32())
	VPOR(Mem{Base: table, Index: symbol, Scale: 1}, set, set)
	DECQ(n)
	JNZ(LabelRef("mark"))
	return Do(VPERMQ, U8(0x44), set), Do(VPERMQ, U8(0xee), set)
}

func sift() {
	Begin("siftAVX2", "func(ends *uint16, symbols *byte, n int, counts, ruledOut *byte, m int, symbol int16) int")
	low, high := bitmap()
	ends, symbols, counts := Load(Param("ends"), GP64()), Load(Param("symbols"), GP64()), Load(Param("counts"), GP64())
	n, i, place, before := Load(Param("n"), GP64()), GP64(), GP64(), YMM()
	symbol, _ := Param("symbol").Resolve()
	wanted, lastLane := Do(VPBROADCASTW, symbol.Addr), Do(VMOVDQU, All("lastLane", 0x0f0e))
	bits := Do(VMOVDQU, Words("bits", 1, func(_, lane int) int { return 0x0201 << (lane % 4 * 2) }))
	XORL(i.As32(), i.As32())
	MOVQ(n, place)
	VPXOR(before, before, before)

	Label("next")
	s := Do(VPMOVZXBW, Mem{Base: symbols, Index: i, Scale: 1})
	// The first hit counts, since what lies past the last entry may match too.
	hits, at := GP32(), GP64()
	VPMOVMSKB(Do(VPCMPEQW, wanted, s), hits)
	TZCNTL(hits, at.As32())
	SHRL(U8(1), at.As32())
	ADDQ(i, at)
	TESTL(hits, hits)
	CMOVQEQ(n, at)
	CMPQ(at, place)
	CMOVQLT(at, place)

	// Only the low byte of each lane is looked up to any purpose.
	index := Do(VPAND, All("nibble", 15), Do(VPSRLW, U8(3), s))
	row := Do(VPBLENDVB, s, Do(VPSHUFB, index, high), Do(VPSHUFB, index, low))
	out := Do(VPAND, row, Do(VPSHUFB, Do(VPAND, All("seven", 7), s), bits))
	zero := YMM()
	VPXOR(zero, zero, zero)
	sums := Do(VPAND, Do(VPCMPEQB, zero, out), Do(VPMOVZXBW, Mem{Base: counts, Index: i, Scale: 1}))
	for _, bytes := range []U8{2, 4, 8} {
		sums = Do(VPADDW, sums, Do(VPSLLDQ, bytes, sums))
	}
	halves := Do(VPSHUFB, lastLane, sums)
	sums = Do(VPADDW, Do(VPERM2I128, U8(0x08), halves, halves), Do(VPADDW, before, sums))
	VMOVDQU(sums, Mem{Base: ends, Index: i, Scale: 2})
	VPADDW(Do(VPADDW, halves, Do(VPERMQ, U8(0x4e), halves)), before, before)
	ADDQ(U8(16), i)
	CMPQ(i, n)
	JB(LabelRef("next"))

	MOVQ(I32(-1), i)
	CMPQ(place, n)
	CMOVQEQ(i, place)
	Store(place, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

func locate() {
	Begin("locateAVX2", "func(ends *uint16, target uint16) int")
	ends, place, passed := Load(Param("ends"), GP64()), GP64(), GP32()
	target, _ := Param("target").Resolve()
	wanted := Do(VPBROADCASTW, target.Addr)
	MOVQ(I32(-32), place)
	Label("next")
	ADDQ(U8(32), place)
	VPMOVMSKB(Do(VPCMPEQW, wanted, Do(VPMAXUW, Mem{Base: ends, Index: place, Scale: 1}, wanted)), passed)
	INCL(passed)
	JZ(LabelRef("next"))
	TZCNTL(passed, passed)
	ADDL(passed, place.As32())
	SHRQ(U8(1), place)
	Store(place, ReturnIndex(0))
	VZEROUPPER()
	RET()
}
