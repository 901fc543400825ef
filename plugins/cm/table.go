package cm

import (
	"math/bits"

	"github.com/entrobench/entrobench/plugins/internal/vector"
	"github.com/entrobench/entrobench/sdk/model"
)

// A bucket fills a cache line: a check, and the slots for the 15 bits of a nibble's tree.
type bucket = [16]slot

type table struct{ buckets []bucket }

var pool model.Pool[bucket]

// page is the number of buckets in 4 KiB.
const page = 64

func newTable(bytes int64) table { return table{pool.Get(int(bytes/64)&^(page-1) + page)} }

// place keeps all buckets of one context within a page, so that only the first misses the TLB.
func (t table) place(hash uint64, partial int) (at uint64, check slot) {
	at, _ = bits.Mul64(hash, uint64(len(t.buckets)))
	spread := uint32(partial) * 0x9e3779b1
	return at ^ uint64(spread>>26), (uint32(hash) + spread) | 1
}

func (t table) prefetch(hashes []uint64, partial int) {
	for _, hash := range hashes {
		at, _ := t.place(hash, partial)
		vector.Prefetch(&t.buckets[at][0])
		vector.Prefetch(&t.buckets[at^1][0])
	}
}

// find points at each context's bucket. Of two candidates, a new context takes the less used.
func (t table) find(into []*bucket, hashes []uint64, partial int) {
	for i, hash := range hashes {
		at, check := t.place(hash, partial)
		b, other := &t.buckets[at], &t.buckets[at^1]
		if b[0] != check {
			if other[0] == check || count(other[1]) < count(b[1]) {
				b = other
			}
			if b[0] != check {
				*b = bucket{check}
			}
		}
		into[i] = b
	}
}
