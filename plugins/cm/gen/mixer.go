package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/entrobench/entrobench/sdk/model"
)

// eachInput emits body for each context, with its bucket and its three weights.
func eachInput(body func(x reg.VecVirtual, weights [3]Mem)) {
	var weights [3]Mem
	for i := range weights {
		weights[i].Base = GP64()
		MOVQ(Mem{Base: Load(Param("rows"), GP64()), Disp: 8 * i}, weights[i].Base)
	}
	each("values", 32, func(values, offset reg.Register) {
		for i := range weights {
			weights[i] = weights[i].Idx(offset, 1)
		}
		body(do(VMOVDQU, Mem{Base: values, Index: offset, Scale: 1}), weights)
	})
}

func mix() {
	begin("mixAVX2", "func(logits *[16]int16, values [][16]int16, rows *[3]*[11][16]int16)")
	sum := YMM()
	VPXOR(sum, sum, sum)
	eachInput(func(x reg.VecVirtual, weights [3]Mem) {
		weight := do(VPADDSW, weights[2], do(VPADDSW, weights[1], do(VMOVDQU, weights[0])))
		VPADDSW(do(VPMULHRSW, x, weight), sum, sum)
	})
	sum = do(VPMINSW, all("most", model.MaxLogit), do(VPMAXSW, all("least", -model.MaxLogit), do(VPSRAW, U8(3), sum)))
	VMOVDQU(sum, Mem{Base: Load(Param("logits"), GP64())})
	VZEROUPPER()
	RET()
}

// constant defines rows of 16 lanes.
func constant(name string, rows int, value func(row, lane int) int) Mem {
	table := GLOBL(name, RODATA|NOPTR)
	for i := range 16 * rows {
		DATA(2*i, U16(value(i/16, i%16)))
	}
	return table
}

func all(name string, value int) reg.VecVirtual {
	return do(VMOVDQU, constant(name, 1, func(int, int) int { return value }))
}

// sign is 1 or −1 in the lanes where a digit has a 1 or a 0, and 0 in those that it does not pass.
func sign(digit, lane int) int {
	if after := 4 - bits.Len(uint(lane)); lane > 0 && (16|digit)>>(after+1) == lane {
		return digit>>after&1*2 - 1
	}
	return 0
}

// level is a shuffle that gives each lane the miss of its bit.
func level(_, lane int) int { return 0x0100 + 0x0202*max(bits.Len(uint(lane))-1, 0) }

func learn() {
	begin("learnAVX2", "func(values [][16]int16, homes *[11]*[16]int16, rows *[3]*[11][16]int16, misses *[4]int16, digit int, rate int16, surprise *[16]uint8, rules *[11][2][16]uint8)")
	at, table := Load(Param("digit"), GP64()), GP64()
	SHLQ(U8(5), at)
	LEAQ(constant("signs", 16, sign), table)
	signs := do(VMOVDQU, Mem{Base: table, Index: at, Scale: 1})
	used, zeros := do(VPABSW, signs), do(VPSRAW, U8(1), signs)
	misses := do(VPBROADCASTQ, Mem{Base: Load(Param("misses"), GP64())})
	misses = do(VPSIGNW, used, do(VPSHUFB, constant("levels", 1, level), misses))
	rate, _ := Param("rate").Resolve()
	gradient := do(VPMULHRSW, do(VPBROADCASTW, rate.Addr), misses)

	rules, homes := Mem{Base: Load(Param("rules"), GP64())}, Load(Param("homes"), GP64())
	surprise := do(VBROADCASTI128, Mem{Base: Load(Param("surprise"), GP64())})
	// A shuffle gives 0 for a byte whose top bit is set, and so looks up whole lanes.
	countBits, high, half := all("countBits", 15), all("high", 0x8000), constant("half", 1, func(int, int) int { return 8 })
	eachInput(func(x reg.VecVirtual, weights [3]Mem) {
		change := do(VPMULHRSW, x, gradient)
		for _, w := range weights {
			VMOVDQU(do(VPADDSW, w, change), w)
		}
		count := do(VPAND, countBits, x)
		had := do(VPOR, high, do(VPSRLW, U8(12), do(VPXOR, zeros, do(VPADDSW, x, x))))
		x = do(VPOR, half, do(VPANDN, x, countBits))
		index, rule := do(VPOR, high, count), rules.Idx(weights[0].Index, 1)
		pace, blame := do(VBROADCASTI128, rule), do(VBROADCASTI128, rule.Offset(16))
		step := do(VPSIGNW, signs, do(VPMULLW, do(VPSHUFB, had, surprise), do(VPSHUFB, index, pace)))
		step = do(VPADDSW, step, do(VPMULHRSW, misses, do(VPSLLW, U8(5), do(VPSHUFB, index, blame))))
		x = do(VPANDN, do(VPADDSW, x, step), countBits)
		home := GP64()
		MOVQ(Mem{Base: homes}, home)
		ADDQ(U8(8), homes)
		VMOVDQU(do(VPOR, x, do(VPMINSW, countBits, do(VPADDW, used, count))), Mem{Base: home})
	})
	VZEROUPPER()
	RET()
}
