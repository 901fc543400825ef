package count

import "math/bits"

// Bytes returns how often each byte value occurs.
func Bytes(data []byte) (counts [256]uint64) {
	for len(data) >= 8 {
		// Several tables, so that a run of one value does not wait on one counter.
		var lanes [4][256 + 8]uint32
		chunk := data[:min(len(data), 1<<30)&^7]
		data = data[len(chunk):]
		for ; len(chunk) >= 8; chunk = chunk[8:] {
			lanes[0][chunk[0]]++
			lanes[1][chunk[1]]++
			lanes[2][chunk[2]]++
			lanes[3][chunk[3]]++
			lanes[0][chunk[4]]++
			lanes[1][chunk[5]]++
			lanes[2][chunk[6]]++
			lanes[3][chunk[7]]++
		}
		for b := range counts {
			counts[b] += uint64(lanes[0][b] + lanes[1][b] + lanes[2][b] + lanes[3][b])
		}
	}
	for _, b := range data {
		counts[b]++
	}
	return counts
}

// Ones returns the number of bits that are 1.
func Ones(data []byte) (ones uint64) {
	for b, n := range Bytes(data) {
		ones += n * uint64(bits.OnesCount(uint(b)))
	}
	return ones
}
