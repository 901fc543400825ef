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
	// missedRegressions bounds the chance that a change as large as the threshold is called unchanged.
	missedRegressions = 0.01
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

// upperAlpha is the chance that the upper end of an interval is wrong. A pass needs every upper end
// to lie below its threshold, so a regression slips by only if its own is wrong, and tests need not share the chance.
func upperAlpha(r *results.Rules) float64 {
	if r.SpeedTests == 0 {
		return alpha(r) // a check of format 1 keeps its verdicts
	}
	return missedRegressions
}

// alpha is the chance that the lower end of an interval is wrong.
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
	// Base is a median, and Change is relative, from the pairs. Head follows from
	// the two, since its own median may be from a busier moment than the base's.
	Base, Head, Change float64
	// Low and High bound Change. They are nil if there were too few pairs.
	Low, High *float64
	limit
	// Obstacle says why the sides cannot be compared, if they cannot. The test then stays undecided.
	Obstacle string
	// Luck says that the change may come from where the code happens to lie, and so fails nothing.
	Luck bool
}

// A limit is how far a figure may grow.
type limit struct {
	// Usual is the relative growth that the rules allow, and Allowed that with any trade-off.
	Usual, Allowed float64
}

func newLimit(r *results.Rules, cost string, usual float64) limit {
	accepted, _ := r.Accepted(cost)
	return limit{usual, max(usual, accepted)}
}

func newTest(r *results.Rules, m results.Metric, d results.Direction) Test {
	return Test{Metric: m, Direction: d, limit: newLimit(r, m.Threshold.Cost(d), r.Allowed(m.Threshold, d))}
}

func notMeasuredOn(side results.Side) string { return "not measured on " + string(side) }

// Tests compares the samples of two cells pair by pair, for each metric that either has. r holds the cell's own rules.
func Tests(r *results.Rules, d results.Direction, base, head *results.Cell) (tests []Test) {
	for _, m := range results.Metrics {
		if m.Unit == results.CPUTime && r.SpeedTests == 0 {
			continue // a stored check keeps the verdict that it was given
		}
		t := newTest(r, m, d)
		before := results.Median(base.Samples(d), m.Unit)
		after := results.Median(head.Samples(d), m.Unit)
		ratios := logRatios(m, base.Samples(d), head.Samples(d))
		switch {
		case before == nil && after == nil:
			continue
		case before == nil:
			t.Obstacle = notMeasuredOn(results.Base)
		case len(ratios) == 0:
			t.Obstacle = notMeasuredOn(results.Head)
		default:
			t.Base, t.Head = *before, *after
			t.Pairs = len(ratios)
			t.Change = math.Expm1(center(ratios))
			if t.Base > m.Slack/2 {
				t.Head = t.Base * (1 + t.Change)
			}
		}
		// Slow calls are made once in most processes, which then cannot tell what a call keeps.
		inFewSamples := t.Obstacle == "" && t.Pairs < min(len(base.Samples(d)), len(head.Samples(d)), MinPairs(r))
		if inFewSamples && t.Change <= t.Allowed {
			continue // more pairs would not decide it, so it counts as not measured
		}
		if t.Pairs >= MinPairs(r) {
			t.Low = new(math.Expm1(intervalEnd(ratios, 1, alpha(r))))
			t.High = new(math.Expm1(intervalEnd(ratios, -1, upperAlpha(r))))
		}
		t.Luck = mayBeLayout(r, t, base, head)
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
	case *t.Low > 0 && t.Change > t.Allowed && t.Luck:
		return Undecided
	case *t.Low > 0 && t.Change > t.Allowed:
		return Regressed
	case *t.High < 0 && t.Change < -t.Usual:
		return Improved
	case *t.High < t.Allowed+exact && *t.Low > 0 && t.Change > t.Usual:
		return Accepted
	case *t.High < t.Allowed+exact:
		return Unchanged
	}
	return Undecided
}

// Settled reports whether more pairs could tell nothing that matters: one
// interval lies above its threshold, or all lie below theirs.
func Settled(tests []Test) bool {
	above := func(t Test) bool { return t.Low != nil && *t.Low > t.Allowed && !t.Luck }
	open := func(t Test) bool {
		return t.Obstacle == "" && !t.Luck && (t.Verdict() == Undecided || t.Verdict() == Regressed)
	}
	return slices.ContainsFunc(tests, above) || !slices.ContainsFunc(tests, open)
}

// Suspect reports whether a change is past its threshold, and none is proven yet.
func Suspect(tests []Test) bool {
	past := func(t Test) bool { return t.Change > t.Allowed && !t.Luck }
	proven := func(t Test) bool { return t.Verdict() == Regressed }
	return slices.ContainsFunc(tests, past) && !slices.ContainsFunc(tests, proven)
}

// Vague reports whether a figure may still be far past its threshold, so that nothing useful is ruled out.
func Vague(tests []Test) bool {
	const useful = 0.2
	return slices.ContainsFunc(tests, func(t Test) bool {
		return t.High != nil && t.Verdict() == Undecided && !t.Luck && (1+*t.High)/(1+t.Allowed) > 1+useful
	})
}
