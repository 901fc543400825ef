package cm

import (
	"math/bits"
	"unsafe"

	"github.com/entrobench/entrobench/plugins/internal/vector"
	"github.com/entrobench/entrobench/sdk/model"
)

// A refiner learns how far the mixer's logit is off, by its size and by two contexts.
type refiner struct {
	rows   [][8]int16
	chosen [2]*[8]int16
	used   [2]*int16
	chance int32
}

func newRefiner(length int) refiner {
	return refiner{rows: model.Table[[8]int16](1 << min(bits.Len(uint(length))+1, 17))}
}

// choose comes well before refine, so that the rows are in the cache by then.
func (r *refiner) choose(a, b uint64, partial int) {
	for i, hash := range [...]uint64{a, b} {
		r.chosen[i] = &r.rows[(int(hash>>40)+partial)&(len(r.rows)-1)]
		vector.Prefetch((*uint32)(unsafe.Pointer(r.chosen[i])))
	}
}

// refine returns the chance of a 1, out of 65536.
func (r *refiner) refine(logit int32) int32 {
	size := min(max(logit>>9+4, 0), 7)
	r.used = [2]*int16{&r.chosen[0][size], &r.chosen[1][size]}
	r.chance = model.Squash(logit + (int32(*r.used[0])+int32(*r.used[1]))>>4)
	return r.chance
}

func (r *refiner) learn(bit int) {
	step := int16(((int32(bit)<<16 - r.chance) + 1<<8) >> 9)
	*r.used[0] += step
	*r.used[1] += step
}
