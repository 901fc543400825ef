// Package emit has what the generators of assembly share.
package emit

import (
	"reflect"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/entrobench/entrobench/plugins/internal/count"
)

// Begin starts a routine that keeps none of its pointers.
func Begin(name, signature string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

// Do emits an instruction, of any number of operands, into a new 32-byte register.
func Do(instruction any, operands ...operand.Op) reg.VecVirtual {
	result := build.YMM()
	var args []reflect.Value
	for _, op := range append(operands, result) {
		args = append(args, reflect.ValueOf(op))
	}
	reflect.ValueOf(instruction).Call(args)
	return result
}

// Words defines rows of sixteen 16-bit constants.
func Words(name string, rows int, value func(row, lane int) int) operand.Mem {
	table := build.GLOBL(name, build.RODATA|build.NOPTR)
	for i := range 16 * rows {
		build.DATA(2*i, operand.U16(value(i/16, i%16)))
	}
	return table
}

// All defines one row of the same constant.
func All(name string, value int) operand.Mem {
	return Words(name, 1, func(int, int) int { return value })
}

// CountBytes emits the counting of n bytes into a count.Lanes, and moves past them.
func CountBytes(bytes, lanes reg.Register, n int) {
	for i := range n {
		b := build.GP64()
		build.MOVBLZX(operand.Mem{Base: bytes, Disp: i}, b.As32())
		build.INCL(operand.Mem{Base: lanes, Index: b, Scale: 4, Disp: i % len(count.Lanes{}) * 4 * len(count.Lanes{}[0])})
	}
	build.ADDQ(operand.Imm(uint64(n)), bytes)
}
