package series

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/entrobench/entrobench/harness/internal/quiet"
	"github.com/entrobench/entrobench/results"
)

const (
	quietGauge, busyGauge quiet.Reading = 100, 170
	limit                 quiet.Reading = 116
)

// turn holds calls that took these milliseconds.
func turn(gauge quiet.Reading, calls ...float64) *Turn {
	f := Calls{Count: int64(len(calls)), Best: 1e6 * slices.Min(calls)}
	for _, millis := range calls {
		f.Nanos += 1e6 * millis
	}
	return &Turn{Files: []Calls{f}, Gauge: gauge}
}

func loaded(t *Turn) *Turn {
	t.Loaded = true
	return t
}

func allocating(t *Turn) *Turn {
	t.Totals = map[results.Unit]float64{results.Allocated: 1e6}
	return t
}

// timed returns the cell of one process that took these turns, after its first.
func timed(turns ...*Turn) *results.Cell {
	first := turn(quietGauge, 19)
	s := Series{Processes: []*Process{{Cold: first, Warm: append([]*Turn{first}, turns...)}}}
	cell := &results.Cell{File: &results.File{Bytes: 1e6}}
	s.Record([]*results.Cell{cell}, results.Encode, limit, 6)
	return cell
}

func TestHeadline(t *testing.T) {
	calm := turn(quietGauge, 1, 1)
	for name, test := range map[string]struct {
		turns  []*Turn
		millis float64
	}{
		"a neighbour is left out":          {[]*Turn{calm, turn(busyGauge, 2, 2), turn(busyGauge, 2, 2)}, 1},
		"a cost of some calls stays":       {[]*Turn{calm, turn(quietGauge, 1, 5)}, 2},
		"and so it does under load":        {[]*Turn{loaded(turn(quietGauge, 1, 1)), loaded(turn(quietGauge, 1, 5))}, 2},
		"a long collection stays":          {[]*Turn{calm, allocating(turn(quietGauge, 3, 3))}, 2},
		"unless there is a load":           {[]*Turn{calm, loaded(allocating(turn(quietGauge, 3, 3)))}, 1},
		"noise that the gauge missed":      {[]*Turn{calm, turn(quietGauge, 3, 3)}, 1},
		"like noise is averaged":           {[]*Turn{turn(busyGauge, 2), turn(busyGauge, 3), turn(busyGauge, 4), turn(busyGauge, 5)}, 3.5},
		"a little felt noise is taken out": {[]*Turn{calm, turn(quietGauge, 1.03, 5.15)}, 2},
		"the least noise serves for none":  {[]*Turn{turn(130, 1.5), turn(busyGauge, 2)}, 1.5},
	} {
		if got := timed(test.turns...).Speed(results.Encode).Nanos / 1e6; math.Abs(got-test.millis) > 0.02 {
			t.Errorf("%s: %v ms, want %v", name, got, test.millis)
		}
	}
}

func TestSpeedOfABusyRunMayWellBeHigher(t *testing.T) {
	speed := timed(slices.Repeat([]*Turn{turn(busyGauge, 2, 2)}, 10)...).Speed(results.Encode)
	low, high := speed.Interval()
	if below, above := speed.Typical()-low, high-speed.Typical(); above < 2*below || high < 1.2*speed.Typical() {
		t.Errorf("%.0f MB/s, from %.0f to %.0f", speed.Typical(), low, high)
	}
}

func TestIntervalsCoverTheNextRatio(t *testing.T) {
	const trials = 2000
	chance := rand.New(rand.NewPCG(1, 2))
	run := func() *results.Speed {
		var turns []*Turn
		for range 12 {
			turns = append(turns, turn(quietGauge, math.Exp(0.1*chance.NormFloat64())))
		}
		return timed(turns...).Speed(results.Encode)
	}
	covered := 0
	for range trials {
		a, b, next := run(), run(), run().Nanos/run().Nanos
		if a.FastNanos/b.SlowNanos <= next && next <= a.SlowNanos/b.FastNanos {
			covered++
		}
	}
	if share := float64(covered) / trials; share < 0.88 || share > 0.97 {
		t.Errorf("%.1f%% were covered", 100*share)
	}
}

func TestOneProcessGivesBenchstatItsSamples(t *testing.T) {
	if got := len(timed(slices.Repeat([]*Turn{turn(quietGauge, 1)}, 20)...).Encode); got != 6 {
		t.Errorf("%d samples", got)
	}
}

func TestStallIsNotChargedToOneFileOfARotation(t *testing.T) {
	pass := func(first, second float64) *Turn {
		return Join([]*Turn{turn(quietGauge, first), turn(quietGauge, second)})
	}
	s := Series{Processes: []*Process{{Cold: pass(1, 1), Warm: []*Turn{pass(1, 1), pass(1, 1), pass(1, 31), pass(1, 1)}}}}
	cells := []*results.Cell{{File: &results.File{}}, {File: &results.File{}}}
	s.Record(cells, results.Encode, limit, 1)
	if a, b := cells[0].Timings[results.Encode].Nanos, cells[1].Timings[results.Encode].Nanos; a != b || a+b != 12e6 {
		t.Errorf("%v and %v ns", a, b)
	}
}
