package coder

import (
	"cmp"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/entrobench/entrobench/sdk/internal/instructions"
)

// mostGarbage is what a coder may allocate before the collector runs all the same.
const mostGarbage = 2 << 30

// WarmUp codes each file once, so that a later call pays for no set-up.
func (r *Rotation) WarmUp(code Func) error {
	for _, f := range r.files {
		if _, err := f.read(code); err != nil {
			return err
		}
	}
	return nil
}

// Count returns the least count of a call on each file, and stops the counter. The collector is
// off meanwhile, since where its work falls is a matter of chance.
func (r *Rotation) Count(code Func, counter instructions.Counter) ([]instructions.Count, error) {
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(int64(heap.Sys) + mostGarbage))
	var errCode error
	for _, f := range r.files {
		for range counter.Repeats() {
			counter.Count(func() { errCode = cmp.Or(errCode, f.codeOnce(code)) })
		}
	}
	counts, err := counter.Stop()
	var least []instructions.Count
	for repeats := range slices.Chunk(counts, counter.Repeats()) {
		least = append(least, slices.MinFunc(repeats, func(a, b instructions.Count) int { return cmp.Compare(a.Total, b.Total) }))
	}
	return least, cmp.Or(errCode, err)
}

// codeOnce reads no clock, which would count.
func (f *file) codeOnce(code Func) error {
	for _, block := range f.blocks {
		if _, err := code(f.dst, block); err != nil {
			return err
		}
	}
	return nil
}
