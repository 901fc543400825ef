package filter

import (
	"encoding/binary"
	"math/bits"
)

// x86 makes the targets of calls and jumps absolute, so that all calls of one function have the same bytes.
var x86 = step{
	forward: func(dst, src []byte) { moveTargets(dst, src, +1) },
	inverse: func(dst, src []byte) { moveTargets(dst, src, -1) },
}

// moveTargets adds the position, or takes it away, in each operand of the opcodes E8 and E9.
//
// Only an operand within 16 MiB is taken for a target. It wraps around in that range,
// and the search goes on after every operand, so the inverse finds the same ones.
func moveTargets(dst, src []byte, sign int32) {
	const instructionSize, spareBits = 5, 32 - 25
	copy(dst, src)
	for at := 0; at+instructionSize <= len(src); {
		if src[at]&0xFE != 0xE8 {
			at += 1 + skipOthers(src[at+1:])
			continue
		}
		at += instructionSize
		operand := int32(binary.LittleEndian.Uint32(src[at-4:]))
		if operand<<spareBits>>spareBits == operand {
			operand = (operand + sign*int32(at)) << spareBits >> spareBits
			binary.LittleEndian.PutUint32(dst[at-4:], uint32(operand))
		}
	}
}

// skipOthers returns how many bytes at the start are surely no such opcode. It looks at eight at a time.
func skipOthers(code []byte) (skipped int) {
	const eachByte = 0x0101010101010101
	for ; skipped+8 <= len(code); skipped += 8 {
		differing := binary.LittleEndian.Uint64(code[skipped:])&(0xFE*eachByte) ^ 0xE8*eachByte
		if zeros := (differing - eachByte) &^ differing & (0x80 * eachByte); zeros != 0 {
			return skipped + bits.TrailingZeros64(zeros)/8
		}
	}
	return skipped
}
