// Gen writes the BMI2 twins of readRowsPortable and writeStreamPortable.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	. "github.com/entrobench/entrobench/plugins/internal/emit"
)

const longest, stripe, streams = 11, 5, 8

func main() {
	ConstraintExpr("amd64,!noasm")
	readRows()
	writeStream("writeStreamBMI2", false)
	writeStream("writeAndCountBMI2", true)
	Generate()
}

func readRows() {
	Begin("readRowsBMI2", "func(out, src []byte, at *[16]uint64, other int, lookup *[4096]byte)")
	out := Load(Param("out").Base(), reg.RDI) // AH cannot be stored through a newer register
	end, scratch := AllocLocal(8), Load(Param("out").Len(), GP64())
	ADDQ(out, scratch)
	MOVQ(scratch, end)
	at, lookup := Load(Param("at"), GP64()), Load(Param("lookup"), GP64())

	Comment("XOR with this moves from one set of streams to the other.")
	toggle := AllocLocal(8)
	LEAQ(Mem{Base: at, Index: Load(Param("other"), GP64()), Scale: 8}, scratch)
	XORQ(at, scratch)
	MOVQ(scratch, toggle)

	Label("row")
	var next [streams]reg.GPVirtual
	src := Load(Param("src").Base(), GP64())
	for k := range next {
		bit := GP64()
		next[k] = GP64()
		MOVQ(Mem{Base: at, Disp: 8 * k}, bit)
		MOVQ(bit, next[k])
		SHRQ(U8(3), next[k])
		MOVBEQQ(Mem{Base: src, Index: next[k], Scale: 1}, next[k])
		ORQ(U8(1), next[k])
		ANDL(U8(7), bit.As32())
		SHLXQ(bit, next[k], next[k])
	}
	top := GP64()
	MOVL(U32(64-longest), top.As32())
	for i := range stripe {
		for k := range next {
			SHRXQ(top, next[k], reg.RAX)
			MOVWLZX(Mem{Base: lookup, Index: reg.RAX, Scale: 2}, reg.EAX)
			SHLXQ(reg.RAX, next[k], next[k])
			MOVB(reg.AH, Mem{Base: out, Disp: k*stripe + i})
		}
	}
	for k := range next {
		bit := GP64()
		MOVQ(Mem{Base: at, Disp: 8 * k}, bit)
		ANDQ(I8(-8), bit)
		TZCNTQ(next[k], next[k])
		ADDQ(next[k], bit)
		MOVQ(bit, Mem{Base: at, Disp: 8 * k})
	}
	XORQ(toggle, at)
	ADDQ(U8(streams*stripe), out)
	CMPQ(out, end)
	JB(LabelRef("row"))
	RET()
}

// writeStream may also count as many bytes from ahead as it writes.
func writeStream(name string, counts bool) {
	Begin(name, "func(out, rows []byte, step int, words *[256]uint64, ahead []byte, lanes *[4][264]uint32) int")
	out, in, end := Load(Param("out").Base(), GP64()), Load(Param("rows").Base(), GP64()), Load(Param("rows").Len(), GP64())
	step, words, pending, count := Load(Param("step"), GP64()), Load(Param("words"), GP64()), GP64(), GP64()
	ADDQ(in, end)
	XORL(pending.As32(), pending.As32())
	XORL(count.As32(), count.As32())
	ahead, lanes := Load(Param("ahead").Base(), GP64()), Load(Param("lanes"), GP64())
	Label("stripe")
	if counts {
		CountBytes(ahead, lanes, stripe)
	}
	group, used, t := GP64(), GP64(), GP64()
	MOVBLZX(Mem{Base: in}, t.As32())
	MOVQ(Mem{Base: words, Index: t, Scale: 8}, group)
	MOVQ(group, used)
	for i := 1; i < stripe; i++ {
		word := GP64()
		MOVBLZX(Mem{Base: in, Disp: i}, word.As32())
		MOVQ(Mem{Base: words, Index: word, Scale: 8}, word)
		SHRXQ(used, word, t)
		ORQ(t, group)
		ADDQ(word, used)
	}
	ANDQ(I8(-64), group)
	SHRXQ(count, group, group)
	ORQ(group, pending)
	ADDL(used.As32(), count.As32())
	MOVBEQQ(pending, Mem{Base: out})
	MOVL(count.As32(), t.As32())
	ANDL(U8(56), t.As32())
	SHLXQ(t, pending, pending)
	SHRL(U8(3), t.As32())
	ADDQ(t, out)
	ANDL(U8(7), count.As32())
	ADDQ(step, in)
	CMPQ(in, end)
	JB(LabelRef("stripe"))
	ADDL(U8(7), count.As32())
	SHRL(U8(3), count.As32())
	ADDQ(count, out)
	SUBQ(Load(Param("out").Base(), GP64()), out)
	Store(out, ReturnIndex(0))
	RET()
}
