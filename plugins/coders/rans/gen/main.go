// Gen writes the AVX2 twins of the portable routines. They step eight lanes at
// a time, with the states in memory, so that the CPU can overlap as many as there are.
package main

import (
	"encoding/binary"
	"math/bits"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/entrobench/entrobench/plugins/internal/emit"
)

func main() {
	ConstraintExpr("amd64,!noasm")
	decode()
	// For each set of lanes, these move the low halves of their states to the end of 16 bytes.
	pack := shuffles("pack", 16, func(set int, control []byte) {
		at := 16 - 2*bits.OnesCount(uint(set))
		for lane := range 8 {
			if set>>lane&1 == 1 {
				control[at], control[at+1], at = byte(2*lane), byte(2*lane+1), at+2
			}
		}
	})
	encode("encodeOrder0", plain, pack)
	encode("encodeAndCount", counting, pack)
	encode("encodeOrder1", withContexts, pack)
	transpose()
	Generate()
}

// shuffles makes a table with a VPSHUFB control for each set of eight lanes.
func shuffles(name string, size int, fill func(set int, control []byte)) Mem {
	table := GLOBL(name, RODATA|NOPTR)
	for set := range 256 {
		control := slices.Repeat([]byte{0x80}, size)
		fill(set, control)
		for at := 0; at < size; at += 8 {
			DATA(set*size+at, U64(binary.LittleEndian.Uint64(control[at:])))
		}
	}
	return table
}

func splat(value reg.Register) reg.VecVirtual {
	v := YMM()
	VMOVD(value, v.AsX())
	VPBROADCASTD(v.AsX(), v)
	return v
}

func constant(value uint32) reg.VecVirtual {
	r := GP32()
	MOVL(U32(value), r)
	return splat(r)
}

// gather looks up eight entries. The gather instruction is slower than this on
// AMD's CPUs, and on Intel's since the Downfall mitigation.
func gather(table reg.Register, index func(lane int, into reg.GPVirtual)) reg.VecVirtual {
	var entries [8]reg.VecVirtual
	for lane := range entries {
		i := GP64()
		index(lane, i)
		entries[lane] = YMM()
		VPBROADCASTD(Mem{Base: table, Index: i, Scale: 4}, entries[lane])
		if lane > 0 {
			VPBLENDD(U8(1<<lane), entries[lane], entries[0], entries[0])
		}
	}
	return entries[0]
}

func decode() {
	spread := shuffles("spread", 32, func(set int, control []byte) {
		var word byte
		for lane := range 8 {
			if set>>lane&1 == 1 {
				control[4*lane], control[4*lane+1], word = word, word+1, word+2
			}
		}
	})
	emit.Begin("decodeAVX2", "func(states, slots *[64]uint32, lanes, width int, contexts uint32, out, words []byte, table []uint32) int")
	states, slots, lanes := Load(Param("states"), GP64()), Load(Param("slots"), GP64()), Load(Param("lanes"), GP64())
	out, end := Load(Param("out").Base(), GP64()), Load(Param("out").Len(), GP64())
	words, table, controls := Load(Param("words").Base(), GP64()), Load(Param("table").Base(), GP64()), GP64()
	ADDQ(out, end)
	LEAQ(spread, controls)
	width, contexts := splat(Load(Param("width"), GP64()).(reg.GPVirtual).As32()), splat(Load(Param("contexts"), GP32()))
	slotMask, offsetMask, lowest, sixteen := constant(1), constant(0xfff), constant(1<<15), constant(16)
	VPSLLVD(width, slotMask, slotMask)
	VPSUBD(constant(1), slotMask, slotMask)
	lowBytes := constant(0x0c080400)

	lane := GP64()
	Label("row")
	XORL(lane.As32(), lane.As32())
	Label("group")
	entry := gather(table, func(k int, i reg.GPVirtual) { MOVL(Mem{Base: slots, Index: lane, Scale: 4, Disp: 4 * k}, i.As32()) })
	x, t, low := YMM(), YMM(), YMM()
	VMOVDQU(Mem{Base: states, Index: lane, Scale: 4}, x)
	VPSRLVD(width, x, x)
	VPSRLD(U8(20), entry, t)
	VPMULLD(t, x, x)
	VPSRLD(U8(8), entry, t)
	VPAND(offsetMask, t, t)
	VPADDD(t, x, x)

	Comment("Lanes that ran low take the next words, in order.")
	set, count := GP64(), GP64()
	VPCMPGTD(x, lowest, low)
	VMOVMSKPS(low, set.As32())
	POPCNTL(set.As32(), count.As32())
	SHLL(U8(5), set.As32())
	VBROADCASTI128(Mem{Base: words}, t)
	VPSHUFB(Mem{Base: controls, Index: set, Scale: 1}, t, t)
	LEAQ(Mem{Base: words, Index: count, Scale: 2}, words)
	VPAND(sixteen, low, low)
	VPSLLVD(low, x, x)
	VPOR(t, x, x)
	VMOVDQU(x, Mem{Base: states, Index: lane, Scale: 4})
	VPAND(contexts, entry, t)
	VPSLLVD(width, t, t)
	VPAND(slotMask, x, x)
	VPOR(t, x, x)
	VMOVDQU(x, Mem{Base: slots, Index: lane, Scale: 4})

	VPSHUFB(lowBytes, entry, entry)
	VEXTRACTI128(U8(1), entry, t.AsX())
	VPBLENDD(U8(2), t.AsX(), entry.AsX(), t.AsX())
	VMOVQ(t.AsX(), Mem{Base: out, Index: lane, Scale: 1})
	ADDQ(U8(8), lane)
	CMPQ(lane, lanes)
	JB(LabelRef("group"))
	ADDQ(lanes, out)
	CMPQ(out, end)
	JB(LabelRef("row"))
	finish(words, Param("words").Base())
}

// finish returns how far a pointer is from its slice's start.
func finish(pointer reg.Register, base gotypes.Component) {
	SUBQ(Load(base, GP64()), pointer)
	Store(pointer, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

type variant int

const (
	plain        variant = iota
	counting             // also counts as many bytes from ahead as it codes
	withContexts         // reads the row before data too
)

func encode(name string, kind variant, pack Mem) {
	emit.Begin(name, "func(states *[64]uint32, lanes, width int, room, data []byte, table []uint32, ahead []byte, counts *[4][264]uint32) int")
	states, lanes, table := Load(Param("states"), GP64()), Load(Param("lanes"), GP64()), Load(Param("table").Base(), GP64())
	words, start, row := Load(Param("room").Len(), GP64()), Load(Param("data").Base(), GP64()), Load(Param("data").Len(), GP64())
	ADDQ(Load(Param("room").Base(), GP64()), words)
	ADDQ(start, row)
	controls, indices := GP64(), AllocLocal(16)
	LEAQ(pack, controls)
	width, lowHalf, one := splat(Load(Param("width"), GP64()).(reg.GPVirtual).As32()), constant(0xffff), constant(1)
	total, headroom, sixteen := YMM(), constant(31), constant(16)
	VPSLLVD(width, one, total)
	VPSUBD(width, headroom, headroom)

	lane, before := GP64(), GP64()
	ahead, counts := Load(Param("ahead").Base(), GP64()), Load(Param("counts"), GP64())
	Label("row")
	SUBQ(lanes, row)
	if kind == withContexts {
		MOVQ(row, before)
		SUBQ(lanes, before)
	}
	MOVQ(lanes, lane)
	Label("group")
	SUBQ(U8(8), lane)
	if kind == counting {
		emit.CountBytes(ahead, counts, 8)
	}
	index := func(k int, i reg.GPVirtual) { MOVBLZX(Mem{Base: row, Index: lane, Scale: 1, Disp: k}, i.As32()) }
	if kind == withContexts {
		now, earlier := XMM(), XMM()
		VMOVQ(Mem{Base: row, Index: lane, Scale: 1}, now)
		VMOVQ(Mem{Base: before, Index: lane, Scale: 1}, earlier)
		VPUNPCKLBW(earlier, now, now)
		VMOVDQU(now, indices)
		index = func(k int, i reg.GPVirtual) { MOVWLZX(indices.Offset(2*k), i.As32()) }
	}
	entry := gather(table, index)
	x, frequency, t, fits := YMM(), YMM(), YMM(), YMM()
	VMOVDQU(Mem{Base: states, Index: lane, Scale: 4}, x)
	VPSRLD(U8(16), entry, frequency)
	VPSLLVD(headroom, frequency, t)
	VPCMPGTD(x, t, fits)

	Comment("The other lanes give up a word.")
	set, count, upper := GP64(), GP64(), XMM()
	VMOVMSKPS(fits, set.As32())
	XORL(U32(255), set.As32())
	POPCNTL(set.As32(), count.As32())
	SHLL(U8(4), set.As32())
	VPAND(lowHalf, x, t)
	VEXTRACTI128(U8(1), t, upper)
	VPACKUSDW(upper, t.AsX(), upper)
	VPSHUFB(Mem{Base: controls, Index: set, Scale: 1}, upper, upper)
	VMOVDQU(upper, Mem{Base: words, Disp: -16})
	ADDL(count.As32(), count.As32())
	SUBQ(count, words)
	VPANDN(sixteen, fits, fits)
	VPSRLVD(fits, x, x)

	Comment("The float quotient is off by at most 1, which the remainder shows.")
	quotient := YMM()
	VCVTDQ2PS(x, quotient)
	VCVTDQ2PS(frequency, t)
	VDIVPS(t, quotient, quotient)
	VCVTTPS2DQ(quotient, quotient)
	VPMULLD(quotient, frequency, t)
	VPSUBD(t, x, t)
	VPCMPGTD(t, frequency, fits)
	VPSRAD(U8(31), t, t)
	VPADDD(one, quotient, quotient)
	VPADDD(fits, t, t)
	VPADDD(t, quotient, quotient)

	Comment("x += start + quotient × (total − frequency)")
	VPSUBD(frequency, total, frequency)
	VPMULLD(frequency, quotient, quotient)
	VPAND(lowHalf, entry, entry)
	VPADDD(entry, x, x)
	VPADDD(quotient, x, x)
	VMOVDQU(x, Mem{Base: states, Index: lane, Scale: 4})
	TESTQ(lane, lane)
	JNZ(LabelRef("group"))
	CMPQ(row, start)
	JA(LabelRef("row"))
	finish(words, Param("room").Base())
}

func transpose() {
	emit.Begin("transposeAVX2", "func(to, from []byte, height, width int)")
	to, from := Load(Param("to").Base(), GP64()), Load(Param("from").Base(), GP64())
	height, width, left := Load(Param("height"), GP64()), Load(Param("width"), GP64()), Load(Param("width"), GP64())
	Label("square")
	var pairs, fours [4]reg.VecVirtual
	at := GP64()
	MOVQ(from, at)
	for i := range pairs {
		second := XMM()
		pairs[i] = XMM()
		VMOVQ(Mem{Base: at}, pairs[i])
		VMOVQ(Mem{Base: at, Index: width, Scale: 1}, second)
		VPUNPCKLBW(second, pairs[i], pairs[i])
		LEAQ(Mem{Base: at, Index: width, Scale: 2}, at)
	}
	for i := range 2 {
		fours[i], fours[i+2] = XMM(), XMM()
		VPUNPCKLWD(pairs[2*i+1], pairs[2*i], fours[i])
		VPUNPCKHWD(pairs[2*i+1], pairs[2*i], fours[i+2])
	}
	for i := range 4 {
		columns := XMM()
		[]func(...Op){VPUNPCKLDQ, VPUNPCKHDQ}[i%2](fours[i/2*2+1], fours[i/2*2], columns)
		VMOVQ(columns, Mem{Base: to})
		VMOVHPS(columns, Mem{Base: to, Index: height, Scale: 1})
		LEAQ(Mem{Base: to, Index: height, Scale: 2}, to)
	}
	ADDQ(U8(8), from)
	SUBQ(U8(8), left)
	CMPQ(left, U8(8))
	JAE(LabelRef("square"))
	RET()
}
