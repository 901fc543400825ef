package filter

import "encoding/binary"

// byteShuffle puts the first byte of every number in one plane, the second in the next, and so on.
func byteShuffle(width int) step {
	return inGroups(width, step{
		forward: func(dst, src []byte) { shuffle(dst, src, width) },
		inverse: func(dst, src []byte) { unshuffle(dst, src, width) },
	})
}

// bitShuffle has a plane for each bit. It takes the numbers eight at a time, which fills a byte of each plane.
func bitShuffle(width int) []step {
	eachPlane := func(code func(dst, src []byte, width int)) func(dst, src []byte) {
		return func(dst, src []byte) {
			size := len(src) / width
			for at := 0; at < len(src); at += size {
				code(dst[at:at+size], src[at:at+size], 8)
			}
		}
	}
	steps := []step{byteShuffle(width), {transposeBits, transposeBits}, {eachPlane(shuffle), eachPlane(unshuffle)}}
	if width == 1 {
		steps = steps[1:]
	}
	for i, s := range steps {
		steps[i] = inGroups(8*width, s)
	}
	return steps
}

// inGroups gives a step only whole groups of that many bytes, and copies the rest.
func inGroups(size int, s step) step {
	whole := func(code func(dst, src []byte)) func(dst, src []byte) {
		return func(dst, src []byte) {
			end := len(src) - len(src)%size
			code(dst[:end], src[:end])
			copy(dst[end:], src[end:])
		}
	}
	return step{whole(s.forward), whole(s.inverse)}
}

func shuffle(dst, src []byte, width int) {
	if width == 1 {
		copy(dst, src)
		return
	}
	count := len(src) / width
	for i := shuffleVectors(dst, src, width); i < count; i++ {
		for plane := range width {
			dst[plane*count+i] = src[i*width+plane]
		}
	}
}

func unshuffle(dst, src []byte, width int) {
	if width == 1 {
		copy(dst, src)
		return
	}
	count := len(src) / width
	for i := unshuffleVectors(dst, src, width); i < count; i++ {
		for plane := range width {
			dst[i*width+plane] = src[plane*count+i]
		}
	}
}

// transposeBits takes each eight bytes as a square of bits, and mirrors it on its diagonal.
func transposeBits(dst, src []byte) {
	for at := transposeVectors(dst, src); at < len(src); at += 8 {
		square := binary.LittleEndian.Uint64(src[at:])
		square = swapBits(square, 0x00AA00AA00AA00AA, 7)
		square = swapBits(square, 0x0000CCCC0000CCCC, 14)
		square = swapBits(square, 0x00000000F0F0F0F0, 28)
		binary.LittleEndian.PutUint64(dst[at:], square)
	}
}

// swapBits exchanges the bits of the mask with those that lie the distance above them.
func swapBits(x, mask uint64, distance int) uint64 {
	differing := (x ^ x>>distance) & mask
	return x ^ differing ^ differing<<distance
}
