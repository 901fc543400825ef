// Gen writes the AVX2 twins of the portable routines.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const selectors = 3

func main() {
	ConstraintExpr("amd64,!noasm")
	var v [selectors]reg.VecVirtual

	sums := begin("dotAVX2")
	for s := range v {
		v[s] = YMM()
		VPXOR(v[s], v[s], v[s])
	}
	eachGroup(func(s int, x reg.VecVirtual, weights Mem) {
		product := YMM()
		VPMULLD(weights, x, product)
		VPADDD(product, v[s], v[s])
	})
	VPHADDD(v[1], v[0], v[0])
	VPHADDD(v[2], v[2], v[2])
	VPHADDD(v[2], v[0], v[0])
	VEXTRACTI128(U8(1), v[0], v[1].AsX())
	VPADDD(v[1].AsX(), v[0].AsX(), v[0].AsX())
	VPSRAD(U8(16), v[0].AsX(), v[0].AsX())
	VMOVDQU(v[0].AsX(), sums)
	VZEROUPPER()
	RET()

	errors, half := begin("trainAVX2"), YMM()
	VPCMPEQD(half, half, half)
	VPSLLD(U8(13), half, half) // negative
	for s := range v {
		v[s] = YMM()
		VPBROADCASTD(errors.Offset(4*s), v[s])
	}
	eachGroup(func(s int, x reg.VecVirtual, weights Mem) {
		step := YMM()
		VPMULLD(v[s], x, step)
		VPSUBD(half, step, step)
		VPSRAD(U8(14), step, step)
		VPADDD(weights, step, step)
		VMOVDQU(step, weights)
	})
	VZEROUPPER()
	RET()
	predict()
	update()
	Generate()
}

func begin(name string) (figures Mem) {
	TEXT(name, NOSPLIT, "func(figures *[4]int32, inputs *[32]int32, weights *[3]*[32]int32)")
	Pragma("noescape")
	return Mem{Base: Load(Param("figures"), GP64())}
}

// eachGroup emits body for each group of eight inputs and each set of weights.
func eachGroup(body func(s int, x reg.VecVirtual, weights Mem)) {
	inputs, sets := Load(Param("inputs"), GP64()), Load(Param("weights"), GP64())
	var rows [selectors]reg.GPVirtual
	for s := range rows {
		rows[s] = GP64()
		MOVQ(Mem{Base: sets, Disp: 8 * s}, rows[s])
	}
	for at := 0; at < 4*32; at += 32 {
		x := YMM()
		VMOVDQU(Mem{Base: inputs, Disp: at}, x)
		for s, row := range rows {
			body(s, x, Mem{Base: row, Disp: at})
		}
	}
}
