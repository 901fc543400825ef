package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	. "github.com/entrobench/entrobench/plugins/internal/emit"
)

// eachLine emits body for each context, with its cache line and its key, whose low 16 bits are the check.
func eachLine(body func(line, key reg.GPVirtual, offset reg.Register)) {
	lines, salt, factor := Load(Param("lines").Base(), GP64()), Load(Param("salt"), GP64()), GP64()
	count, _ := Param("lines").Len().Resolve()
	MOVQ(U64(0x9e3779b97f4a7c15), factor)
	each("contexts", 8, func(contexts, offset reg.Register) {
		key, line := GP64(), GP64()
		MOVQ(Mem{Base: contexts, Index: offset, Scale: 1}, key)
		ADDQ(salt, key)
		ADDQ(factor, salt)
		IMULQ(factor, key)
		MOVQ(key, line)
		SHRQ(U8(32), line)
		XORL(line.As32(), key.As32())
		IMULQ(count.Addr, line)
		SHRQ(U8(32), line)
		SHLQ(U8(6), line)
		ADDQ(lines, line)
		body(line, key, offset)
	})
}

func prefetch() {
	Begin("prefetch", "func(lines [][2][16]int16, contexts []uint64, salt uint64)")
	eachLine(func(line, _ reg.GPVirtual, _ reg.Register) { PREFETCHT0(Mem{Base: line}) })
	RET()
}

func find() {
	Begin("findAVX2", "func(values *[11][16]int16, homes *[11]*[16]int16, lines [][2][16]int16, contexts []uint64, salt uint64) int")
	values, homes, known := Load(Param("values"), GP64()), Load(Param("homes"), GP64()), YMM()
	VPXOR(known, known, known)
	eachLine(func(line, key reg.GPVirtual, offset reg.Register) {
		// Whether a context is new cannot be foreseen, so nothing here branches.
		home, other, a, b := GP64(), GP64(), GP32(), GP32()
		MOVQ(line, home)
		LEAQ(Mem{Base: line, Disp: 32}, other)
		MOVBLZX(Mem{Base: line, Disp: 2}, a)
		MOVBLZX(Mem{Base: other, Disp: 2}, b)
		ANDL(U8(15), a)
		ANDL(U8(15), b)
		CMPL(b, a)
		CMOVQCS(other, home)
		CMPW(key.As16(), Mem{Base: other})
		CMOVQEQ(other, home)
		CMPW(key.As16(), Mem{Base: line})
		CMOVQEQ(line, home)
		MOVQ(home, Mem{Base: homes, Index: offset, Scale: 1})

		check := YMM()
		MOVWLZX(key.As16(), key.As32())
		VMOVD(key.As32(), check.AsX())
		found := Do(VPBROADCASTW, Do(VPCMPEQW, Mem{Base: home}, check).AsX())
		VPSUBD(found, known, known)
		VMOVDQU(Do(VPOR, check, Do(VPAND, Mem{Base: home}, found)), Mem{Base: values, Index: offset, Scale: 4})
	})
	count := GP64()
	VMOVD(known.AsX(), count.As32())
	Store(count, ReturnIndex(0))
	VZEROUPPER()
	RET()
}
