package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	. "github.com/entrobench/entrobench/plugins/internal/emit"
	"github.com/entrobench/entrobench/sdk/model"
)

// eachInput emits body for each input, with its bucket and its three weights.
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
		body(Do(VMOVDQU, Mem{Base: values, Index: offset, Scale: 1}), weights)
	})
}

func mix() {
	Begin("mixAVX2", "func(logits *[16]int16, values [][16]int16, rows *[3]*[11][16]int16)")
	sum := YMM()
	VPXOR(sum, sum, sum)
	eachInput(func(x reg.VecVirtual, weights [3]Mem) {
		weight := Do(VPADDSW, weights[2], Do(VPADDSW, weights[1], Do(VMOVDQU, weights[0])))
		VPADDSW(Do(VPMULHRSW, x, weight), sum, sum)
	})
	sum = Do(VPMINSW, All("most", model.MaxLogit), Do(VPMAXSW, All("least", -model.MaxLogit), Do(VPSRAW, U8(3), sum)))
	VMOVDQU(sum, Mem{Base: Load(Param("logits"), GP64())})
	VZEROUPPER()
	RET()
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
	Begin("learnAVX2", "func(values [][16]int16, homes *[11]*[16]int16, rows *[3]*[11][16]int16, misses *[4]int16, digit int, rate int16, surprise *[16]uint8, rules *[11][2][16]uint8)")
	at, table := Load(Param("digit"), GP64()), GP64()
	SHLQ(U8(5), at)
	LEAQ(Words("signs", 16, sign), table)
	signs := Do(VMOVDQU, Mem{Base: table, Index: at, Scale: 1})
	used, zeros := Do(VPABSW, signs), Do(VPSRAW, U8(1), signs)
	misses := Do(VPBROADCASTQ, Mem{Base: Load(Param("misses"), GP64())})
	misses = Do(VPSIGNW, used, Do(VPSHUFB, Words("levels", 1, level), misses))
	rate, _ := Param("rate").Resolve()
	gradient := Do(VPMULHRSW, Do(VPBROADCASTW, rate.Addr), misses)

	rules, homes := Mem{Base: Load(Param("rules"), GP64())}, Load(Param("homes"), GP64())
	surprise := Do(VBROADCASTI128, Mem{Base: Load(Param("surprise"), GP64())})
	// A shuffle gives 0 for a byte whose top bit is set, and so looks up whole lanes.
	maxCount, high, half := Do(VMOVDQU, All("maxCount", 15)), Do(VMOVDQU, All("high", 0x8000)), All("half", 8)
	eachInput(func(x reg.VecVirtual, weights [3]Mem) {
		change := Do(VPMULHRSW, x, gradient)
		for _, w := range weights {
			VMOVDQU(Do(VPADDSW, w, change), w)
		}
		count := Do(VPAND, maxCount, x)
		had := Do(VPOR, high, Do(VPSRLW, U8(12), Do(VPXOR, zeros, Do(VPADDSW, x, x))))
		x = Do(VPOR, half, Do(VPANDN, x, maxCount))
		index, rule := Do(VPOR, high, count), rules.Idx(weights[0].Index, 1)
		pace, blame := Do(VBROADCASTI128, rule), Do(VBROADCASTI128, rule.Offset(16))
		step := Do(VPSIGNW, signs, Do(VPMULLW, Do(VPSHUFB, had, surprise), Do(VPSHUFB, index, pace)))
		step = Do(VPADDSW, step, Do(VPMULHRSW, misses, Do(VPSLLW, U8(5), Do(VPSHUFB, index, blame))))
		x = Do(VPANDN, Do(VPADDSW, x, step), maxCount)
		home := GP64()
		MOVQ(Mem{Base: homes}, home)
		ADDQ(U8(8), homes)
		VMOVDQU(Do(VPOR, x, Do(VPMINSW, maxCount, Do(VPADDW, used, count))), Mem{Base: home})
	})
	VZEROUPPER()
	RET()
}
