package results

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// noisy returns differences around change, one in five of them hit by a burst.
func noisy(r *rand.Rand, n int, change float64) []float64 {
	d := make([]float64, n)
	for i := range d {
		if d[i] = change + 0.01*r.NormFloat64(); r.IntN(5) == 0 {
			d[i] += 0.3 * r.NormFloat64()
		}
	}
	return d
}

func TestLookingAfterEveryPairKeepsTheErrorRate(t *testing.T) {
	const alpha, trials = 0.05, 1000
	r, alarms := rand.New(rand.NewPCG(1, 2)), 0
	for range trials {
		d := noisy(r, 40, 0)
		for n := range d {
			if capital(d[:n+1], 0, 1) >= 1/alpha {
				alarms++
				break
			}
		}
	}
	if alarms == 0 || alarms > alpha*trials {
		t.Errorf("%d false alarms in %d", alarms, trials)
	}
}

func TestIntervalCoversAndExcludes(t *testing.T) {
	r, covered, found := rand.New(rand.NewPCG(3, 4)), 0, 0
	for range 100 {
		d := noisy(r, 40, 0.03)
		lo, hi := intervalEnd(d, 1, 0.001), intervalEnd(d, -1, 0.001)
		if lo < 0.03 && 0.03 < hi {
			covered++
		}
		if lo > 0 {
			found++
		}
	}
	if covered < 99 || found < 95 {
		t.Errorf("of 100 intervals, %d cover the change and %d exclude 0", covered, found)
	}
}

func TestVerdicts(t *testing.T) {
	gate := &Gate{Encode: 0.03, Cells: 1}
	for _, c := range []struct {
		pairs         int
		change, noise float64
		want          Verdict
	}{
		{20, 0.05, 0.002, Regressed},
		{20, 0.02, 0.002, Unchanged}, // significant, but small
		{20, 0.05, 0.5, Undecided},   // large, but not significant
		{20, -0.05, 0.002, Improved},
		{gate.MinPairs() - 1, 1, 0, Undecided},
		{gate.MinPairs(), 1, 0, Regressed},
	} {
		var base, head []Sample
		for i := range c.pairs {
			nanos := 1000 * math.Exp(c.change+c.noise*math.Sin(float64(2*i)))
			base, head = append(base, Sample{Nanos: 1000, BestNanos: 1000}), append(head, Sample{Nanos: nanos, BestNanos: 1000})
		}
		if got := gate.Tests("encode", base, head)[0].Verdict(); got != c.want {
			t.Errorf("%+v: %s", c, got)
		}
	}
}

func TestMoreCellsNeedMoreEvidence(t *testing.T) {
	if one, many := (&Gate{Cells: 1}).MinPairs(), (&Gate{Cells: 100}).MinPairs(); many < one+6 {
		t.Errorf("%d pairs for one cell, %d for a hundred", one, many)
	}
}

// Each difference lies in one of two tight clusters, equally far from the true change of 0.
func TestIntervalHoldsWithBimodalNoise(t *testing.T) {
	const alpha, trials = 0.0025, 2000
	r, misses := rand.New(rand.NewPCG(5, 6)), 0
	for range trials {
		var d []float64
		for range 40 {
			d = append(d, 0.05*float64(2*r.IntN(2)-1)+0.002*r.NormFloat64())
			if len(d) >= minPairs(alpha) && len(d)%3 == 0 && intervalEnd(d, -1, alpha) < 0 {
				misses++
				break
			}
		}
	}
	if misses > alpha*trials {
		t.Errorf("the upper end missed %d times in %d", misses, trials)
	}
}

func TestNoValueBeyondAnEndStands(t *testing.T) {
	const alpha = 0.0025
	r := rand.New(rand.NewPCG(7, 8))
	for range 200 {
		d := make([]float64, 12+r.IntN(20))
		for i := range d {
			d[i] = 0.1*float64(r.IntN(3)/2) + 0.003*r.NormFloat64()
		}
		high := intervalEnd(d, -1, alpha)
		for value := high + 1e-3; value < 0.2; value += 1e-3 {
			if capital(d, value, -1) < 1/alpha {
				t.Fatalf("%v is not ruled out, but the interval of %v ends at %v", value, d, high)
			}
		}
	}
}

func TestMetricOnOneSideIsUndecided(t *testing.T) {
	gate := &Gate{Cells: 1, SpeedTests: SpeedTests}
	base := slices.Repeat([]Sample{{Nanos: 1, BestNanos: 1}}, 20)
	head := slices.Repeat([]Sample{{Nanos: 1, BestNanos: 1, PeakBytes: new(1e8)}}, 20)
	tests := gate.Tests("encode", base, head)
	if peak := tests[len(tests)-1]; peak.Lacking != Base || peak.Verdict() != Undecided || !Settled(tests) {
		t.Errorf("%+v", tests)
	}
}
