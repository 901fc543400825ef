package sdk

import (
	"context"
	"errors"
	"os"
	"runtime"
	"runtime/pprof"

	"github.com/entrobench/entrobench/sdk/wire"
)

func (s *server) Profile(_ context.Context, req *wire.ProfileRequest) (_ *wire.Empty, err error) {
	if len(req.Cpu) > 0 {
		if s.cpuProfile, err = os.Create(string(req.Cpu)); err != nil {
			return nil, err
		}
		return &wire.Empty{}, pprof.StartCPUProfile(s.cpuProfile)
	}
	pprof.StopCPUProfile()
	heap, err := os.Create(string(req.Heap))
	if err != nil {
		return nil, err
	}
	runtime.GC() // the profile is as of the last collection
	return &wire.Empty{}, errors.Join(s.cpuProfile.Close(), pprof.WriteHeapProfile(heap), heap.Close())
}
