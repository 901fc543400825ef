package coder

import (
	"math"
	"sync"
	"time"

	"github.com/entrobench/entrobench/sdk/internal/meter"
	"github.com/entrobench/entrobench/sdk/wire"
)

// shortestReading is the least time worth putting between two readings of the
// clock: 200 of its steps, so that the clock adds half a percent at most.
var shortestReading = sync.OnceValue(func() time.Duration {
	step := time.Duration(math.MaxInt64)
	for range 8 {
		before, after := meter.Now(), meter.Now()
		for after == before {
			after = meter.Now()
		}
		step = min(step, after-before)
	}
	return 200 * step
})

// answerCost is more CPU time than a process needs to take a request and to answer it.
const answerCost = time.Millisecond

// Rest marks the end of a request. CPU time from here to the next is background work.
func (r *Rotation) Rest() { r.rested = meter.CPUTime() }

func (r *Rotation) backgroundCPU() time.Duration {
	if r.rested == 0 {
		return 0
	}
	return max(0, meter.CPUTime()-r.rested-answerCost)
}

// Time codes the files in turn, so that the CPU cannot learn one of them.
func (r *Rotation) Time(code Func, req *wire.TimeRequest) (*wire.TimeReply, error) {
	background := r.backgroundCPU()
	reply := &wire.TimeReply{Files: make([]*wire.TimeReply_File, len(r.files))}
	for i := range reply.Files {
		reply.Files[i] = &wire.TimeReply_File{BestNanos: math.MaxFloat64}
	}
	if err := r.warmUp(code, req); err != nil {
		return nil, err
	}
	costs := startCosts(r.Foreign)
	end := meter.Now() + time.Duration(req.MinNanos)
	for pass := int64(0); pass < req.MinPasses || meter.Now() < end; pass++ {
		for i, f := range r.files {
			elapsed, err := f.read(code)
			if err != nil {
				return nil, err
			}
			t := reply.Files[i]
			t.Calls += f.repeat
			t.Nanos += int64(elapsed)
			t.BestNanos = min(t.BestNanos, float64(elapsed)/float64(f.repeat))
		}
	}
	reply.Values = costs.stop()
	reply.Values[cpuUnit] += float64(background)
	return reply, nil
}

// warmUp also finds how many calls of each file fill one reading of the clock.
func (r *Rotation) warmUp(code Func, req *wire.TimeRequest) error {
	end := meter.Now()
	if req.WarmupPasses == 0 {
		end += time.Duration(req.WarmupNanos)
	}
	settled := true
	for pass := int64(0); !settled || pass < req.WarmupPasses || meter.Now() < end; pass++ {
		settled = true
		for _, f := range r.files {
			elapsed, err := f.read(code)
			if err != nil {
				return err
			}
			if elapsed < shortestReading() {
				f.repeat *= 2
				settled = false
			}
		}
	}
	return nil
}

// read takes one reading of the clock.
func (f *file) read(code Func) (elapsed time.Duration, err error) {
	var out []byte
	start := meter.Now()
	for range f.repeat {
		for _, block := range f.blocks {
			if out, err = code(f.dst, block); err != nil {
				return 0, err
			}
			if cap(out) > cap(f.dst) {
				if err := f.enlarge(out); err != nil {
					return 0, err
				}
			}
		}
	}
	elapsed = meter.Now() - start
	f.last = out
	return elapsed, nil
}
