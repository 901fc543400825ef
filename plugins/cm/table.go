package cm

import (
	"math/bits"

	"github.com/entrobench/entrobench/sdk/model"
)

// A slot is what one context knows of one bit: a chance of a 1, as its distance
// from a half in 16 bits, a count in 8, and up to seven of the latest bits after a 1.
type slot uint32

func (s slot) chance() uint16 { return uint16(s>>16) ^ 1<<15 }
func (s slot) count() uint32  { return uint32(s) >> 8 & 255 }
func (s slot) history() uint8 { return uint8(s) }

// logit is damped while the count is low.
func (s slot) logit() int32 { return model.Stretch(s.chance()) }

var (
	// rates holds 65536/(count+1.5), so that a chance is at first the mean of its bits.
	rates [256]int32
	// nextHistories is by history and bit.
	nextHistories [256][2]uint8
)

func init() {
	for n := range rates {
		rates[n] = int32(2 << 14 / (2*n + 3))
		for bit := range 2 {
			if next := max(n, 1)<<1 | bit; next < 256 {
				nextHistories[n][bit] = uint8(next)
			} else {
				nextHistories[n][bit] = uint8(next) | 128
			}
		}
	}
}

func (s slot) after(bit int) slot {
	p, n := int32(s.chance()), s.count()
	p += (int32(bit)*65535 - p) * rates[n] >> 14
	return slot(uint32(p^1<<15)<<16 | min(n+1, uint32(P[3]))<<8 | uint32(nextHistories[s.history()][bit&1]))
}

// A bucket fills a cache line: a check, and the slots for the 15 bits of a nibble's tree.
type bucket [16]slot

type table struct {
	buckets []bucket
	touched slot
}

func newTable(bytes int64) table { return table{buckets: model.Table[bucket](int(bytes/64)&^1 + 64)} }

// find points at each context's bucket. Of two candidates, a new context takes the less used.
func (t *table) find(into []*bucket, hashes []uint64, partial uint64) {
	var places [maxContexts]uint64
	var checks [maxContexts]slot
	// Touching all first lets their cache misses overlap.
	touched := t.touched
	for i, hash := range hashes {
		hash = (hash + partial) * 0xd6e8feb86659fd93
		places[i], _ = bits.Mul64(hash, uint64(len(t.buckets)))
		checks[i] = slot(hash) | 1
		touched += t.buckets[places[i]][0] + t.buckets[places[i]^1][0]
	}
	t.touched = touched
	for i := range into {
		b, other := &t.buckets[places[i]], &t.buckets[places[i]^1]
		if b[0] != checks[i] {
			if other[0] == checks[i] || other[1].count() < b[1].count() {
				b = other
			}
			if b[0] != checks[i] {
				*b = bucket{checks[i]}
			}
		}
		into[i] = b
	}
}

// histories learns what follows each short history of bits in one kind of
// context, which shows how fast that kind changes.
type histories [256]counter

func newHistories(kinds int) []histories {
	all := make([]histories, kinds)
	for h := 1; h < 256; h++ {
		all[0][h] = counter((2*bits.OnesCount8(uint8(h))-1)<<16/(2*bits.Len8(uint8(h)))-1<<15) << 16
	}
	for i := range all {
		all[i] = all[0]
	}
	return all
}

func (h *histories) logit(s slot) int32    { return h[s.history()].logit() }
func (h *histories) learn(s slot, bit int) { h[s.history()].learn(bit) }

// A counter is a slowly moving chance, as its distance from a half.
type counter int32

func (c counter) logit() int32   { return model.Stretch(uint16(c>>16) ^ 1<<15) }
func (c *counter) learn(bit int) { *c += (counter(bit<<1-1)*(1<<30-1) - *c>>1) >> (P[4] & 15) }
