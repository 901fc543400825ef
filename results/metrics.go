package results

import (
	"cmp"
	"slices"
	"strings"
)

// A Unit identifies a metric in a sample, in the protocol and in a benchmark line.
type Unit string

// These are the units that some code has a special use for. Any other needs only its row in Metrics.
const (
	MeanTime Unit = "ns/op"
	BestTime Unit = "best-ns/op"
	CPUTime  Unit = "cpu-ns/op"
	// WaitedTime is no cost of the coder's, and so has no row in Metrics.
	WaitedTime Unit = "waited-ns/op"
	Allocated  Unit = "B/op"
	StartTime  Unit = "start-ns"
	PeakMemory Unit = "peak-bytes"
)

// PerCall reports whether a value is for one call, and not for a whole process.
func (u Unit) PerCall() bool { return strings.HasSuffix(string(u), "/op") }

// A Quantity says how to print a metric's values.
type Quantity string

// The quantities.
const (
	Nanoseconds Quantity = "ns"
	Bytes       Quantity = "B"
	Count       Quantity = ""
)

// A Metric is a cost that is measured in each direction. More of it is worse.
type Metric struct {
	Unit Unit
	// Name is what a check calls it.
	Name     string
	Quantity Quantity
	// Field follows encode_ and decode_ in JSON and CSV. A time that is shown as a speed has none.
	Field string
	// Threshold is the rule that limits its growth in a check.
	Threshold Threshold
	// Slack is a difference that the runtime can cause by itself, which a check takes for none.
	Slack float64
}

// Metrics is the one list of what is stored, shown and gated. To add a metric,
// add its row, and report a value with that unit from the plugin's side.
var Metrics = []Metric{
	{MeanTime, "time", Nanoseconds, "", SpeedThreshold, 0},
	{BestTime, "best time", Nanoseconds, "", SpeedThreshold, 0},
	{CPUTime, "CPU time", Nanoseconds, "cpu_ns", SpeedThreshold, 0.01},
	{StartTime, "start", Nanoseconds, "start_ns", StartThreshold, 20e6},
	{"allocs/op", "allocations", Count, "allocs", AllocsThreshold, 0.9},
	{Allocated, "allocated", Bytes, "alloc_bytes", AllocsThreshold, 1 << 10},
	{PeakMemory, "peak memory", Bytes, "peak_memory_bytes", MemoryThreshold, 2 << 20},
	{"kept-bytes", "memory kept", Bytes, "kept_bytes", MemoryThreshold, 2 << 20},
}

// Instructions is counted once for a cell, and so is in no sample. The slack is for calls of a few hundred.
var Instructions = Metric{"instructions/op", "instructions", Count, "instructions", InstructionsThreshold, 50}

// A Value is one measurement.
type Value struct {
	Unit  Unit
	Value float64
}

// A Sample is what one process measured. It always has MeanTime and BestTime.
type Sample struct {
	Calls  int
	Values []Value
}

// NewSample puts the values in the order of Metrics. Those of other units are kept, and come last.
func NewSample(calls int, values map[Unit]float64) Sample {
	s := Sample{Calls: calls}
	for unit, value := range values {
		s.Values = append(s.Values, Value{unit, value})
	}
	row := func(v Value) uint {
		return uint(slices.IndexFunc(Metrics, func(m Metric) bool { return m.Unit == v.Unit }))
	}
	slices.SortFunc(s.Values, func(a, b Value) int {
		return cmp.Or(cmp.Compare(row(a), row(b)), cmp.Compare(a.Unit, b.Unit))
	})
	return s
}

// Get returns the value of a unit, and whether it was measured.
func (s Sample) Get(unit Unit) (value float64, ok bool) {
	for _, v := range s.Values {
		if v.Unit == unit {
			return v.Value, true
		}
	}
	return 0, false
}

// Median returns the median of a unit over the samples that have it, or nil.
func Median(samples []Sample, unit Unit) *float64 {
	values := valuesOf(samples, unit)
	if len(values) == 0 {
		return nil
	}
	slices.Sort(values)
	lower, upper := values[(len(values)-1)/2], values[len(values)/2]
	return new((lower + upper) / 2)
}

func valuesOf(samples []Sample, unit Unit) (values []float64) {
	for _, s := range samples {
		if value, ok := s.Get(unit); ok {
			values = append(values, value)
		}
	}
	return values
}
