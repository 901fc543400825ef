package count

import "encoding/binary"

// Bytes returns how often each byte value occurs.
func Bytes(data []byte) (counts [256]int64) {
	for len(data) >= 8 {
		// A table per lane, so that a run of one value does not wait on one counter.
		var lanes [8][256]uint32
		chunk := data[:min(len(data), 1<<30)&^7]
		data = data[len(chunk):]
		for ; len(chunk) >= 8; chunk = chunk[8:] {
			v := binary.LittleEndian.Uint64(chunk)
			lanes[0][byte(v)]++
			lanes[1][byte(v>>8)]++
			lanes[2][byte(v>>16)]++
			lanes[3][byte(v>>24)]++
			lanes[4][byte(v>>32)]++
			lanes[5][byte(v>>40)]++
			lanes[6][byte(v>>48)]++
			lanes[7][byte(v>>56)]++
		}
		for l := range lanes {
			for b, n := range &lanes[l] {
				counts[b] += int64(n)
			}
		}
	}
	for _, b := range data {
		counts[b]++
	}
	return counts
}
