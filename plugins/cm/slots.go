package cm

import (
	"math"
	"math/bits"
)

// lanes is the number of contexts, which a vector unit steps together.
const lanes = 8

// A slot is what one context knows of one bit: the chance of a 1, as its distance
// from a half in 16 bits; a count, in 8; and up to seven of the latest bits after a 1.
type slot = uint32

const (
	// maxCount keeps a chance moving.
	maxCount = 80
	// historyRate is log₂ of how slowly histories learn.
	historyRate = 7
)

func count(s slot) uint32 { return s >> 8 & 255 }

// histories holds, for each lane and each short history of bits, the chance
// that a 1 follows, as in a slot but in 32 bits. It learns how fast a kind of context changes.
type histories = [lanes][256]int32

func startHistories(all *histories) {
	for h := 1; h < 256; h++ {
		all[0][h] = int32((2*bits.OnesCount8(uint8(h))-1)<<16/(2*bits.Len8(uint8(h)))-1<<15) << 16
	}
	for lane := range all {
		all[lane] = all[0]
	}
}

// logit returns the log-odds of the chance in the top 16 bits, in 256ths of a bit.
// The bits of a float are a fair logarithm, and an exact one on every CPU.
func logit(x int32) int32 {
	ones := x>>15 | 1
	return (int32(math.Float32bits(float32(1<<16+ones))) - int32(math.Float32bits(float32(1<<16-ones)))) >> 15
}

func learned(chance int32, bit int) int32 {
	return chance + (int32(bit<<1-1)*(1<<30-1)-chance>>1)>>historyRate
}

// predictPortable sets three inputs for each lane, and returns how many have been at this node before.
func predictPortable(inputs *row, buckets *[lanes]*bucket, h *histories, node int) (known uint32) {
	for lane, b := range buckets {
		s := b[node&15]
		inputs[lane], inputs[lanes+lane], inputs[2*lanes+lane] = logit(int32(s)), logit(h[lane][uint8(s)]), int32(s)>>21
		known += min(count(s), 1)
	}
	return known
}

// updatePortable moves a chance by 1/(count+1.5), so that it is at first the mean of its bits.
func updatePortable(buckets *[lanes]*bucket, h *histories, node, bit int) {
	var slots [lanes]slot // two lanes may share a bucket
	for lane, b := range buckets {
		slots[lane] = b[node&15]
	}
	for lane, s := range slots {
		h[lane][uint8(s)] = learned(h[lane][uint8(s)], bit)
		chance, history := int32(s)>>16, max(s&255, 1)<<1|uint32(bit)
		chance += (int32(bit<<1-1)*(1<<15-1) - chance) * int32(1<<15/(2*count(s)+3)) >> 14
		buckets[lane][node&15] = uint32(chance)<<16 | min(count(s)+1, maxCount)<<8 | history&255 | history>>1&128
	}
}
