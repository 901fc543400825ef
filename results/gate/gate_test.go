package gate

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/entrobench/entrobench/results"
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
	rules := &results.Rules{Encode: 0.03, Cells: 1}
	for _, c := range []struct {
		pairs         int
		change, noise float64
		want          Verdict
	}{
		{20, 0.05, 0.002, Regressed},
		{20, 0.02, 0.002, Unchanged}, // significant, but small
		{20, 0.05, 0.5, Undecided},   // large, but not significant
		{20, -0.05, 0.002, Improved},
		{MinPairs(rules) - 1, 1, 0, Undecided},
		{MinPairs(rules), 1, 0, Regressed},
	} {
		var base, head results.Cell
		for i := range c.pairs {
			nanos := 1000 * math.Exp(c.change+c.noise*math.Sin(float64(2*i)))
			base.AddSample(results.Encode, sample(values{results.MeanTime: 1000}))
			head.AddSample(results.Encode, sample(values{results.MeanTime: nanos}))
		}
		if got := Tests(rules, results.Encode, &base, &head)[0].Verdict(); got != c.want {
			t.Errorf("%+v: %s", c, got)
		}
	}
}

func TestMoreCellsNeedMoreEvidence(t *testing.T) {
	if one, many := MinPairs(&results.Rules{Cells: 1}), MinPairs(&results.Rules{Cells: 100}); many < one+6 {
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

type values = map[results.Unit]float64

func sample(v values) results.Sample { return results.NewSample(10, v) }

// repeated returns a cell that has the same values in 20 samples.
func repeated(v values) *results.Cell {
	var c results.Cell
	for range 20 {
		c.AddSample(results.Encode, sample(v))
	}
	return &c
}

func TestMetricOnOneSideIsUndecided(t *testing.T) {
	base, head := repeated(values{results.MeanTime: 1}), repeated(values{results.MeanTime: 1, results.PeakMemory: 1e8})
	tests := Tests(&results.Rules{Cells: 1}, results.Encode, base, head)
	if peak := tests[len(tests)-1]; peak.Obstacle != "not measured on base" || peak.Verdict() != Undecided || !Settled(tests) {
		t.Errorf("%+v", tests)
	}
}

func TestMetricInOnePairIsUnmeasuredUnlessItGrew(t *testing.T) {
	keeping := func(bytes float64) *results.Cell {
		c := repeated(values{results.MeanTime: 1})
		c.Encode[0] = results.NewSample(1, values{results.MeanTime: 1, "kept-bytes": bytes})
		return c
	}
	rules := &results.Rules{Cells: 1}
	if tests := Tests(rules, results.Encode, keeping(0), keeping(0)); len(tests) != 1 || !Settled(tests) {
		t.Errorf("with nothing kept: %+v", tests)
	}
	if tests := Tests(rules, results.Encode, keeping(0), keeping(1e8)); len(tests) != 2 || tests[1].Verdict() != Undecided {
		t.Errorf("with a leak: %+v", tests)
	}
}

func TestEveryMetricIsGatedPastItsSlack(t *testing.T) {
	rules := &results.Rules{Cells: 1, SpeedTests: SpeedTests()}
	for _, m := range results.Metrics {
		base := repeated(values{m.Unit: 1})
		for growth, want := range map[float64]Verdict{m.Slack / 2: Unchanged, 2*m.Slack + 1: Regressed} {
			if got := Tests(rules, results.Encode, base, repeated(values{m.Unit: 1 + growth}))[0].Verdict(); got != want {
				t.Errorf("%s, grown by %v, is %s", m.Name, growth, got)
			}
		}
	}
}

func TestCheckOfFormat1KeepsItsVerdict(t *testing.T) {
	run, err := results.ReadFile("../testdata/format1.txt")
	if err != nil {
		t.Fatal(err)
	}
	check := Judge(run)
	if f := check.Findings[0]; f.SizeVerdict != Improved || f.Verdict != Regressed {
		t.Errorf("%+v", f)
	}
	if err := check.Err(); err == nil || !strings.Contains(err.Error(), ": encode time regressed") {
		t.Error(err)
	}
}
