package filter

import "encoding/binary"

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
			at++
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
