// Gen writes a client request of valgrind, as valgrind.h defines it for amd64.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("amd64,!noasm")
	TEXT("clientRequest", NOSPLIT, "func(args *[6]uint64) uint64")
	Pragma("noescape")
	Doc("clientRequest returns valgrind's answer, or 0 if the process does not run under it.")
	Load(Param("args"), reg.RAX)
	XORQ(reg.RDX, reg.RDX)
	Comment("These rotations add up to 128 bits and so change nothing. Valgrind watches for them.")
	for _, bits := range []uint8{3, 13, 61, 51} {
		ROLQ(U8(bits), reg.RDI)
	}
	XCHGQ(reg.RBX, reg.RBX)
	Store(reg.RDX, ReturnIndex(0))
	RET()
	Generate()
}
