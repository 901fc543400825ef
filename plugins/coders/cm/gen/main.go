// Gen writes the AVX2 twins of the portable routines.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("amd64,!noasm")
	prefetch()
	find()
	mix()
	learn()
	Generate()
}

// each emits a loop over a slice that is not empty. The body gets the slice's start, and an offset.
func each(slice string, size uint64, body func(start, offset reg.Register)) {
	start, end, offset := Load(Param(slice).Base(), GP64()), Load(Param(slice).Len(), GP64()), GP64()
	IMUL3Q(Imm(size), end, end)
	XORL(offset.As32(), offset.As32())
	Label("next")
	body(start, offset)
	ADDQ(Imm(size), offset)
	CMPQ(offset, end)
	JB(LabelRef("next"))
}
