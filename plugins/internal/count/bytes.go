package count

import "math/bits"

// Lanes is several tables of counts, so that a run of one value does not wait on one counter.
type Lanes [4][256 + 8]uint32

func (l *Lanes) addTo(counts *[256]uint64) {
	for b := range counts {
		counts[b] += uint64(l[0][b] + l[1][b] + l[2][b] + l[3][b])
	}
}

// Bytes returns how often each byte value occurs.
func Bytes(data []byte) (counts [256]uint64) {
	addBytes(&counts, data)
	return counts
}

func addBytes(counts *[256]uint64, data []byte) {
	for len(data) >= 8 {
		var lanes Lanes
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
		lanes.addTo(counts)
	}
	for _, b := range data {
		counts[b]++
	}
}

// Ones returns the number of bits that are 1.
func Ones(data []byte) (ones uint64) {
	for b, n := range Bytes(data) {
		ones += n * uint64(bits.OnesCount(uint(b)))
	}
	return ones
}
