// Gen writes the BMI2 twin of readRowsPortable.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const longest, stripe, streams = 11, 5, 8

func main() {
	build.ConstraintExpr("amd64,!noasm")
	build.TEXT("readRowsBMI2", build.NOSPLIT, "func(out []byte, src []byte, at *[8]uint64, lookup *[2048]uint16)")
	build.Pragma("noescape")
	out := build.Load(build.Param("out").Base(), build.GP64())
	end, scratch := build.AllocLocal(8), build.Load(build.Param("out").Len(), build.GP64())
	build.ADDQ(out, scratch)
	build.MOVQ(scratch, end)
	at, lookup := build.Load(build.Param("at"), build.GP64()), build.Load(build.Param("lookup"), build.GP64())

	build.Label("row")
	var next [streams]reg.GPVirtual
	src := build.Load(build.Param("src").Base(), build.GP64())
	for k := range next {
		bit := build.GP64()
		next[k] = build.GP64()
		build.MOVQ(operand.Mem{Base: at, Disp: 8 * k}, bit)
		build.MOVQ(bit, next[k])
		build.SHRQ(operand.U8(3), next[k])
		build.MOVQ(operand.Mem{Base: src, Index: next[k], Scale: 1}, next[k])
		build.BSWAPQ(next[k])
		build.ORQ(operand.U8(1), next[k])
		build.ANDL(operand.U8(7), bit.As32())
		build.SHLXQ(bit, next[k], next[k])
	}
	top := build.GP64()
	build.MOVL(operand.U32(64-longest), top.As32())
	for i := range stripe {
		for k := range next {
			build.SHRXQ(top, next[k], reg.RAX)
			build.MOVWLZX(operand.Mem{Base: lookup, Index: reg.RAX, Scale: 2}, reg.EAX)
			build.SHLXQ(reg.RAX, next[k], next[k])
			build.SHRL(operand.U8(8), reg.EAX)
			build.MOVB(reg.AL, operand.Mem{Base: out, Disp: k*stripe + i})
		}
	}
	for k := range next {
		bit := build.GP64()
		build.MOVQ(operand.Mem{Base: at, Disp: 8 * k}, bit)
		build.ANDQ(operand.I8(-8), bit)
		build.TZCNTQ(next[k], next[k])
		build.ADDQ(next[k], bit)
		build.MOVQ(bit, operand.Mem{Base: at, Disp: 8 * k})
	}
	build.ADDQ(operand.U8(streams*stripe), out)
	build.CMPQ(out, end)
	build.JB(operand.LabelRef("row"))
	build.RET()
	build.Generate()
}
