// Gen writes a direct call of a C function, for the System V ABI.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/entrobench/entrobench/plugins/internal/emit"
)

const (
	word = 8
	// stackArgs is even, which keeps the stack aligned to 16 bytes.
	stackArgs = 4
)

var argRegisters = []reg.Register{reg.RDI, reg.RSI, reg.RDX, reg.RCX, reg.R8, reg.R9}

func main() {
	ConstraintExpr("amd64,!noasm,!go1.27")
	enter()
	trampoline()
	Generate()
}

func enter() {
	emit.Begin("enter", "func(frame *[11]uintptr)")
	Doc("enter calls frame[0] with the rest as its arguments, and puts the result in frame[0].")
	args := AllocLocal(3 * word)
	Comment("The runtime runs the trampoline on the thread's own stack, which is large enough for C.")
	LEAQ(NewDataAddr(Symbol{Name: "·trampoline"}, 0), reg.RAX)
	MOVQ(reg.RAX, args)
	Load(Param("frame"), reg.RAX)
	MOVQ(reg.RAX, args.Offset(word))
	call(NewDataAddr(Symbol{Name: "runtime·asmcgocall"}, 0))
	RET()
}

func trampoline() {
	TEXT("trampoline", NOSPLIT, "func()")
	Doc("trampoline is called as a C function of the frame, and never from Go.")
	stack := AllocLocal((stackArgs + 2) * word)
	savedFrame := stack.Offset(stackArgs * word)
	frame := Mem{Base: reg.R10}
	MOVQ(reg.RDI, savedFrame)
	MOVQ(reg.RDI, frame.Base)
	for i := range stackArgs {
		MOVQ(frame.Offset((1+len(argRegisters)+i)*word), reg.RAX)
		MOVQ(reg.RAX, stack.Offset(i*word))
	}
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
