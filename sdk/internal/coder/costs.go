package coder

import (
	"runtime"
	"time"

	"github.com/entrobench/entrobench/sdk/internal/meter"
)

const cpuUnit = "cpu-ns/op"

// costs are the counters at the start of some calls.
type costs struct {
	foreign bool
	heap    runtime.MemStats
	waiting *meter.Waiting
	cpu     time.Duration
}

func startCosts(foreign bool) *costs {
	c := &costs{foreign: foreign, waiting: meter.WatchWaiting()}
	runtime.ReadMemStats(&c.heap)
	c.cpu = meter.CPUTime()
	return c
}

// stop returns what the calls cost besides their time, by unit.
func (c *costs) stop() map[string]float64 {
	cpu := meter.CPUTime() - c.cpu
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)

	values := map[string]float64{cpuUnit: float64(cpu)}
	if waited, known := c.waiting.Stop(); known {
		values["waited-ns/op"] = float64(waited)
	}
	if !c.foreign {
		values["allocs/op"] = float64(heap.Mallocs - c.heap.Mallocs)
		values["B/op"] = float64(heap.TotalAlloc - c.heap.TotalAlloc)
	}
	return values
}
