// Gen writes a direct call of a C function, for the System V ABI.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const word = 8

var argRegisters = []reg.Register{reg.RDI, reg.RSI, reg.RDX, reg.RCX, reg.R8, reg.R9}

func main() {
	ConstraintExpr("amd64,!noasm,!go1.27")
	enter()
	trampoline()
	Generate()
}

func enter() {
	TEXT("enter", NOSPLIT, "func(fn, a, b, c, d, e, f uintptr) uintptr")
	Doc("enter calls fn. Its own arguments and result are the trampoline's frame.")
	args := AllocLocal(3 * word)
	Comment("The runtime runs the trampoline on the thread's own stack, which is large enough for C.")
	LEAQ(NewDataAddr(Symbol{Name: "·trampoline"}, 0), reg.RAX)
	MOVQ(reg.RAX, args)
	LEAQ(NewParamAddr("fn", 0), reg.RAX)
	MOVQ(reg.RAX, args.Offset(word))
	call(NewDataAddr(Symbol{Name: "runtime·asmcgocall"}, 0))
	Comment("The trampoline has put the result in place of fn.")
	Store(Load(Param("fn"), reg.RAX), ReturnIndex(0))
	RET()
}

func trampoline() {
	TEXT("trampoline", NOSPLIT, "func()")
	Doc("trampoline is called as a C function of the frame, and never from Go.")
	// Two words keep the stack aligned to 16 bytes.
	savedFrame := AllocLocal(2 * word)
	frame := Mem{Base: reg.R10}
	MOVQ(reg.RDI, savedFrame)
	MOVQ(reg.RDI, frame.Base)
	for i, register := range argRegisters {
		MOVQ(frame.Offset((1+i)*word), register)
	}
	MOVQ(frame, reg.R11)
	call(reg.R11)
	MOVQ(savedFrame, frame.Base)
	MOVQ(reg.RAX, frame)
	RET()
}

// call takes the operands that avo's own CALL refuses.
func call(target Op) {
	Instruction(&ir.Instruction{Opcode: "CALL", Operands: []Op{target}, Inputs: []Op{target}})
}
