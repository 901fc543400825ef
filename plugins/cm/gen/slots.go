package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const lanes, maxCount, historyRate = 8, 80, 7

var constants = map[uint32]Mem{}

// all returns memory that holds a value in every lane.
func all(value uint32) Mem {
	if _, defined := constants[value]; !defined {
		constants[value] = GLOBL(fmt.Sprintf("all%x", value), RODATA|NOPTR)
		for lane := range lanes {
			DATA(4*lane, U32(value))
		}
	}
	return constants[value]
}

// do emits an instruction into a new register.
func do(instruction func(...Op), operands ...Op) reg.VecVirtual {
	result := YMM()
	instruction(append(operands, result)...)
	return result
}

// eachLane gives the places of each lane's slot and of the chance for its history.
func eachLane(visit func(lane int, slot, history Mem)) {
	buckets, histories, node := Load(Param("buckets"), GP64()), Load(Param("h"), GP64()), Load(Param("node"), GP64())
	for lane := range lanes {
		bucket, history := GP64(), GP64()
		MOVQ(Mem{Base: buckets, Disp: 8 * lane}, bucket)
		slot := Mem{Base: bucket, Index: node, Scale: 4}
		MOVBLZX(slot, history.As32())
		visit(lane, slot, Mem{Base: histories, Index: history, Scale: 4, Disp: 1024 * lane})
	}
}

func loadLane(lane int, from Mem, into reg.VecVirtual) {
	if lane == 0 {
		VPBROADCASTD(from, into)
	} else {
		VPBLENDD(U8(1<<lane), do(VPBROADCASTD, from), into, into)
	}
}

func predict() {
	TEXT("predictAVX2", NOSPLIT, "func(inputs *[32]int32, buckets *[8]*[16]uint32, h *[8][256]int32, node int) uint32")
	Pragma("noescape")
	slots, chances, inputs := YMM(), YMM(), Load(Param("inputs"), GP64())
	eachLane(func(lane int, slot, history Mem) {
		loadLane(lane, slot, slots)
		loadLane(lane, history, chances)
	})
	for i, x := range []reg.VecVirtual{slots, chances} {
		ones, half := do(VPSRAD, U8(15), x), do(VPBROADCASTD, all(1<<16))
		VPOR(all(1), ones, ones)
		odds := do(VPSUBD, do(VCVTDQ2PS, do(VPSUBD, ones, half)), do(VCVTDQ2PS, do(VPADDD, ones, half)))
		VMOVDQU(do(VPSRAD, U8(15), odds), Mem{Base: inputs, Disp: 32 * i})
	}
	VMOVDQU(do(VPSRAD, U8(21), slots), Mem{Base: inputs, Disp: 64})
	known := GP32()
	VPAND(all(255<<8), slots, slots)
	VPCMPGTD(all(0), slots, slots)
	VMOVMSKPS(slots, known)
	POPCNTL(known, known)
	Store(known, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

func update() {
	TEXT("updateAVX2", NOSPLIT, "func(buckets *[8]*[16]uint32, h *[8][256]int32, node, bit int)")
	Pragma("noescape")
	slots, chances, spilled := YMM(), YMM(), AllocLocal(64+8*lanes)
	eachLane(func(lane int, slot, history Mem) {
		loadLane(lane, slot, slots)
		loadLane(lane, history, chances)
		MOVQ(history.Index, spilled.Offset(64+8*lane))
	})
	bit := YMM()
	VMOVQ(Load(Param("bit"), GP64()), bit.AsX())
	VPBROADCASTD(bit.AsX(), bit)
	sign := do(VPSUBD, all(1), do(VPADDD, bit, bit))
	step := do(VPSUBD, do(VPSRAD, U8(1), chances), do(VPMULLD, all(1<<30-1), sign))
	VMOVDQU(do(VPADDD, do(VPSRAD, U8(historyRate), step), chances), spilled.Offset(32))

	count, history, chance := do(VPSRLD, U8(8), slots), YMM(), do(VPSRAD, U8(16), slots)
	VPAND(all(255), slots, history)
	VPAND(all(255), count, count)
	divisor := do(VCVTDQ2PS, do(VPADDD, all(3), do(VPADDD, count, count)))
	rate := do(VCVTTPS2DQ, do(VDIVPS, divisor, do(VCVTDQ2PS, all(1<<15))))
	step = do(VPMULLD, rate, do(VPSUBD, chance, do(VPMULLD, all(1<<15-1), sign)))
	slots = do(VPSLLD, U8(16), do(VPADDD, do(VPSRAD, U8(14), step), chance))
	VPOR(do(VPSLLD, U8(8), do(VPMINUD, all(maxCount), do(VPADDD, all(1), count))), slots, slots)
	VPMAXUD(all(1), history, history)
	next := do(VPADDD, bit, do(VPADDD, history, history))
	VPAND(all(255), next, next)
	VPAND(all(128), history, history)
	VPOR(next, slots, slots)
	VPOR(history, slots, slots)
	VMOVDQU(slots, spilled)

	buckets, histories, node := Load(Param("buckets"), GP64()), Load(Param("h"), GP64()), Load(Param("node"), GP64())
	for lane := range lanes {
		at, value := GP64(), GP32()
		MOVQ(Mem{Base: buckets, Disp: 8 * lane}, at)
		MOVL(spilled.Offset(4*lane), value)
		MOVL(value, Mem{Base: at, Index: node, Scale: 4})
		MOVQ(spilled.Offset(64+8*lane), at)
		MOVL(spilled.Offset(32+4*lane), value)
		MOVL(value, Mem{Base: histories, Index: at, Scale: 4, Disp: 1024 * lane})
	}
	VZEROUPPER()
	RET()
}
