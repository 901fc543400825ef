package ppm

import "github.com/entrobench/entrobench/sdk/model"

// A sieve adds up the counts of a context, but for the symbols already ruled out.
type sieve struct {
	// ends holds the total before each entry, and after the last. Vectors write past that.
	ends [1 + maxEntries + 16]uint16
	// excluded holds the present stamp for each symbol that is ruled out.
	excluded []uint32
	stamp    uint32
}

// reset rules every symbol in.
func (s *sieve) reset() {
	if s.stamp++; s.stamp == 0 {
		clear(s.excluded)
		s.stamp++
	}
}

// siftPortable rules out more symbols, and then fills ends. It returns the place of
// symbol, or −1, and how many entries are left.
func siftPortable[S model.Symbol](s *sieve, symbols []S, counts *[maxEntries]uint8, ruledOut []S, symbol int) (place, open int) {
	excluded, stamp := s.excluded, s.stamp
	for _, other := range ruledOut {
		excluded[other] = stamp
	}
	place, total := -1, uint16(0)
	for i, other := range symbols {
		allowed := 0
		if excluded[other] != stamp {
			allowed = 1
		}
		if int(other) == symbol {
			place = i
		}
		total, open = total+uint16(counts[uint8(i)])&uint16(-allowed), open+allowed
		s.ends[i+1] = total
	}
	return place, open
}

// locatePortable returns the entry whose share holds target, which is below the total.
func locatePortable(s *sieve, target uint32) (place int) {
	for uint32(s.ends[place+1]) <= target {
		place++
	}
	return place
}
