// Package gate judges a check: a run that has both sides of each cell, and
// [results.Rules]. Sizes are exact, and are simply compared. Each other metric
// is tested on pairs of samples, with an interval that holds however often it is
// looked at, so the schedule may ask after every pair whether to go on.
package gate

import (
	"cmp"
	"math"
	"slices"

	"github.com/entrobench/entrobench/results"
)

const (
	// falseAlarms bounds the chance that a whole check finds equal code slower.
	falseAlarms = 0.01
	// format1SpeedTests left out the CPU time.
	format1SpeedTests = 4
)

// SpeedTests returns the number of tests in a cell that share the chance of a
// false alarm: each metric of speed, in each direction.
func SpeedTests() (n int) {
	for _, m := range results.Metrics {
		if m.Threshold == results.SpeedThreshold {
			n += len(results.Directions)
		}
	}
	return n
}

// alpha is the chance that one end of one interval is wrong.
func alpha(r *results.Rules) float64 {
	tests := max(r.Cells, 1) * cmp.Or(r.SpeedTests, format1SpeedTests)
	return falseAlarms / float64(tests)
}

// MinPairs is the fewest pairs of samples that can give a verdict.
func MinPairs(r *results.Rules) int { return minPairs(alpha(r)) }

// A Test is one metric of one cell, in one direction.
type Test struct {
	results.Metric
	Direction results.Direction
	Pairs     int
	// Base and Head are medians. Change is relative, from the pairs.
	Base, Head, Change float64
	// Low and High bound Change. They are nil if there were too few pairs.
	Low, High *float64
	// Allowed is the relative growth that the rules allow.
	Allowed float64
	// Lacking is the side that has no figure, if only one has. The test then stays undecided.
	Lacking results.Side
}

// Tests compares the samples of two cells pair by pair, for each metric that either has.
func Tests(r *results.Rules, d results.Direction, base, head *results.Cell) (tests []Test) {
	for _, m := range results.Metrics {
		if m.Unit == results.CPUTime && r.SpeedTests == 0 {
			continue // a stored check keeps the verdict that it was given
		}
		t := Test{Metric: m, Direction: d, Allowed: r.Allowed(m.Threshold, d)}
		before := results.Median(base.Samples(d), m.Unit)
		after := results.Median(head.Samples(d), m.Unit)
		ratios := logRatios(m, base.Samples(d), head.Samples(d))
		switch {
		case before == nil && after == nil:
			continue
		case before == nil:
			t.Lacking = results.Base
		case len(ratios) == 0:
			t.Lacking = results.Head
		default:
			t.Base, t.Head = *before, *after
			t.Pairs = len(ratios)
			t.Change = math.Expm1(center(ratios))
		}
		// Slow calls are made once in most processes, which then cannot tell what a call keeps.
		inFewSamples := t.Lacking == "" && t.Pairs < min(len(base.Samples(d)), len(head.Samples(d)), MinPairs(r))
		if inFewSamples && t.Change <= t.Allowed {
			continue // more pairs would not decide it, so it counts as not measured
		}
		if t.Pairs >= MinPairs(r) {
			t.Low = new(math.Expm1(intervalEnd(ratios, 1, alpha(r))))
			t.High = new(math.Expm1(intervalEnd(ratios, -1, alpha(r))))
		}
		tests = append(tests, t)
	}
	return tests
}

// logRatios returns the log of head over base, for each pair that has the metric.
func logRatios(m results.Metric, base, head []results.Sample) (ratios []float64) {
	for i := range min(len(base), len(head)) {
		before, inBase := base[i].Get(m.Unit)
		after, inHead := head[i].Get(m.Unit)
		floor := m.Slack / 2 // keeps the ratio to a value of 0 finite
		switch {
		case !inBase || !inHead:
		case math.Abs(after-before) <= m.Slack:
			ratios = append(ratios, 0)
		default:
			ratios = append(ratios, math.Log(max(after, floor)/max(before, floor)))
		}
	}
	return ratios
}

// Verdict needs both significance and a change past the threshold to see one.
func (t Test) Verdict() Verdict {
	const exact = 1e-6 // the interval around differences that are all 0
	switch {
	case t.Low == nil:
		return Undecided
	case *t.Low > 0 && t.Change > t.Allowed:
		return Regressed
	case *t.High < 0 && t.Change < -t.Allowed:
		return Improved
	case *t.High < t.Allowed+exact:
		return Unchanged
	}
	return Undecided
}

// Settled reports whether more pairs could tell nothing that matters: one
// interval lies above its threshold, or all lie below theirs.
func Settled(tests []Test) bool {
	above := func(t Test) bool { return t.Low != nil && *t.Low > t.Allowed }
	open := func(t Test) bool { return t.Lacking == "" && (t.Verdict() == Undecided || t.Verdict() == Regressed) }
	return slices.ContainsFunc(tests, above) || !slices.ContainsFunc(tests, open)
}

// Suspect reports whether a change is past its threshold, and none is proven yet.
func Suspect(tests []Test) bool {
	past := func(t Test) bool { return t.Change > t.Allowed }
	proven := func(t Test) bool { return t.Verdict() == Regressed }
	return slices.ContainsFunc(tests, past) && !slices.ContainsFunc(tests, proven)
}
