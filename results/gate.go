package results

import (
	"cmp"
	"math"
	"slices"
)

const (
	// falseAlarms bounds the chance that a whole check finds equal code slower.
	falseAlarms = 0.01
	// SpeedTests share it in each cell: the mean time, the best time and the CPU time, both ways.
	SpeedTests = 6
	// format1SpeedTests left out the CPU time.
	format1SpeedTests = 4
)

// A Gate holds the rules of a check. Thresholds are relative increases.
type Gate struct {
	// Base says what the head was compared with.
	Base   string  `json:"base"`
	Size   float64 `json:"size_threshold"`
	Encode float64 `json:"encode_threshold"`
	Decode float64 `json:"decode_threshold"`
	Allocs float64 `json:"allocs_threshold"`
	Memory float64 `json:"memory_threshold"`
	Strict bool    `json:"strict,omitempty"`
	// FixedLayouts says that the sides are two executables that could not be linked again.
	FixedLayouts bool `json:"fixed_layouts,omitempty"`
	// Cells is the number of cells on the head's side, which share the chance of a false alarm.
	Cells int `json:"cells"`
	// SpeedTests is the constant of that name as it was when the check was sampled, or 0 in format 1.
	SpeedTests int `json:"speed_tests,omitempty"`
}

// A Side is one of the two in a check. Its cells' n-th samples were taken together.
type Side string

// The sides.
const (
	Base Side = "base"
	Head Side = "head"
)

// A Verdict is what a check found.
type Verdict string

// The verdicts.
const (
	Regressed Verdict = "regressed"
	Undecided Verdict = "undecided"
	Improved  Verdict = "improved"
	Unchanged Verdict = "unchanged"
)

// A Metric is a figure of which more is worse.
type Metric struct {
	Name, Unit string
	// slack is a difference that the runtime can cause by itself.
	slack     float64
	figure    func(Sample) *float64
	threshold func(g *Gate, speed float64) float64
}

const (
	meanTime = "time"
	cpuTime  = "CPU time"
	// startMargin is added to the threshold of time for a start, which happens once in a process and so is noisier.
	startMargin = 0.1
)

func ofSpeed(_ *Gate, speed float64) float64 { return speed }
func ofStart(_ *Gate, speed float64) float64 { return speed + startMargin }
func ofAllocs(g *Gate, _ float64) float64    { return g.Allocs }
func ofMemory(g *Gate, _ float64) float64    { return g.Memory }

var metrics = []Metric{
	{meanTime, "ns", 0, func(s Sample) *float64 { return &s.Nanos }, ofSpeed},
	{"best time", "ns", 0, func(s Sample) *float64 { return &s.BestNanos }, ofSpeed},
	{cpuTime, "ns", 0.01, func(s Sample) *float64 { return s.CPUNanos }, ofSpeed},
	{"start", "ns", 20e6, func(s Sample) *float64 { return s.StartNanos }, ofStart},
	{"allocations", "", 0.9, func(s Sample) *float64 { return s.Allocs }, ofAllocs},
	{"allocated", "B", 1 << 10, func(s Sample) *float64 { return s.AllocBytes }, ofAllocs},
	{"peak memory", "B", 2 << 20, Peak, ofMemory},
	{"memory kept", "B", 2 << 20, func(s Sample) *float64 { return s.KeptBytes }, ofMemory},
}

// A Test is one metric of one cell, in one direction.
type Test struct {
	Metric
	Direction string
	Pairs     int
	// Base and Head are medians. Change is relative, from the pairs.
	Base, Head, Change float64
	// Low and High bound Change. They are nil if there were too few pairs.
	Low, High *float64
	Threshold float64
	// Lacking is the side that has no figure, if only one has. The test then stays undecided.
	Lacking Side
}

func (g *Gate) alpha() float64 {
	return falseAlarms / float64(max(g.Cells, 1)*cmp.Or(g.SpeedTests, format1SpeedTests))
}

// MinPairs is the fewest pairs of samples that can give a verdict.
func (g *Gate) MinPairs() int { return minPairs(g.alpha()) }

// Tests compares paired samples of "encode" or "decode".
func (g *Gate) Tests(direction string, base, head []Sample) (tests []Test) {
	speed := g.Encode
	if direction == "decode" {
		speed = g.Decode
	}
	for _, m := range metrics {
		if m.Name == cpuTime && g.SpeedTests == 0 {
			continue
		}
		t := Test{Metric: m, Direction: direction, Threshold: m.threshold(g, speed)}
		before, after, d := Median(base, m.figure), Median(head, m.figure), m.differences(base, head)
		switch {
		case before == nil && after == nil:
			continue
		case before == nil:
			t.Lacking = Base
		case len(d) == 0:
			t.Lacking = Head
		default:
			t.Base, t.Head, t.Pairs, t.Change = *before, *after, len(d), math.Expm1(center(d))
		}
		if len(d) >= g.MinPairs() {
			t.Low, t.High = new(math.Expm1(intervalEnd(d, 1, g.alpha()))), new(math.Expm1(intervalEnd(d, -1, g.alpha())))
		}
		tests = append(tests, t)
	}
	return tests
}

// differences returns the log ratio of each pair that has the figure.
func (m Metric) differences(base, head []Sample) (d []float64) {
	for i := range min(len(base), len(head)) {
		switch before, after := m.figure(base[i]), m.figure(head[i]); {
		case before == nil || after == nil:
		case math.Abs(*after-*before) <= m.slack:
			d = append(d, 0)
		default:
			d = append(d, math.Log(max(*after, m.slack/2)/max(*before, m.slack/2)))
		}
	}
	return d
}

// Verdict needs both significance and a change past the threshold to see one.
func (t Test) Verdict() Verdict {
	const exact = 1e-6 // the interval around differences that are all 0
	switch {
	case t.Low == nil:
		return Undecided
	case *t.Low > 0 && t.Change > t.Threshold:
		return Regressed
	case *t.High < 0 && t.Change < -t.Threshold:
		return Improved
	case *t.High < t.Threshold+exact:
		return Unchanged
	}
	return Undecided
}

// Settled reports whether more pairs could tell nothing that matters: one
// interval lies above its threshold, or all lie below theirs.
func Settled(tests []Test) bool {
	return slices.ContainsFunc(tests, func(t Test) bool { return t.Low != nil && *t.Low > t.Threshold }) ||
		!slices.ContainsFunc(tests, func(t Test) bool { return t.Lacking == "" && (t.Verdict() == Undecided || t.Verdict() == Regressed) })
}

// Suspect reports whether a change is past its threshold, and none is proven yet.
func Suspect(tests []Test) bool {
	return slices.ContainsFunc(tests, func(t Test) bool { return t.Change > t.Threshold }) &&
		!slices.ContainsFunc(tests, func(t Test) bool { return t.Verdict() == Regressed })
}
