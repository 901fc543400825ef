package main

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/entrobench/entrobench/results/fit"
)

func TestEstimatorsFindAMarkovSource(t *testing.T) {
	slow(t, "needs megabytes of data")
	u := newUser(t)
	cells := u.cells("run", "gen:markov:order=2,alphabet=4,size=10MB,seed=7", "-p", "entropy:order=2", "-p", "mdl")
	for _, c := range cells {
		if math.Abs(*c.BitsPerSymbol/c.EntropyRate-1) > 0.005 {
			t.Errorf("%+v", c)
		}
	}
	if cells[1].Values["order"] != 2 || cells[0].Kind != "estimate" || cells[1].Kind != "bound" {
		t.Errorf("%+v", cells)
	}
}

func TestDensitiesFindTheirSources(t *testing.T) {
	slow(t, "needs megabytes of data")
	u := newUser(t)
	for model, source := range map[string]struct {
		args    string
		entropy float64
	}{
		"uniform": {"", 0}, "triangular": {"", (0.5 - math.Ln2) / math.Ln2}, "gaussian": {",sigma=0.2419707", 0}, "piecewise": {"", -3.230040},
	} {
		c := u.cells("run", "gen:"+model+":digits=4,size=500KB"+source.args, "--symbols", "number", "-p", "density:model="+model)[0]
		if math.Abs(c.EntropyRate-4*math.Log2(10)-source.entropy) > 1e-6 || c.Redundancy < 0 || c.Redundancy > 0.01 {
			t.Errorf("%s: %+v", model, c)
		}
	}
}

func TestMixtureGivesBothRates(t *testing.T) {
	u := newUser(t)
	u.contains(u.run(0, "run", "gen:mixture:p=[0.1;0.4],size=10KB", "--symbols", "bit", "-p", "mdl"), "as drawn, and 0.7200 on average")
	if c := u.cells("run", "gen:periodic:period=50,size=10KB", "-p", "ppm")[0]; c.Redundancy < 0 || *c.BitsPerSymbol > 0.1 {
		t.Errorf("%+v", c)
	}
}

func TestNumbersFromATable(t *testing.T) {
	u := newUser(t)
	u.write("t.csv", "Name;Age;Height\r\nA;30;1,82\r\nB;41;\r\nC;52;1,7\r\n")
	args := []string{"run", "t.csv", "--symbols", "number", "-p", "density", "-p", "copy", "--size-only"}
	u.contains(u.run(1, args...), "(Age, Height); pick with --column")
	u.contains(u.run(0, append(args, "--column", "height", "-o", "a")...), "2 numbers", "do not compare with coders")
	u.run(0, append(args, "--column", "age", "-o", "b")...)
	u.contains(u.run(1, "compare", "a", "b"), "data changed")
	u.refused("not a power of ten", append(args, "--precision", "2")...)
}

func (u *user) curves(args ...string) []*fit.Curve {
	u.Helper()
	var doc struct{ Curves []*fit.Curve }
	u.json(&doc, 0, args...)
	return doc.Curves
}

func TestCurveExtrapolatesPastItsLastPoint(t *testing.T) {
	slow(t, "needs megabytes of data")
	u := newUser(t)
	var last, extrapolated []float64
	for _, c := range u.curves("curve", "gen:markov:order=2,size=300KB,seed=1..20", "-p", "lz78:role=encoder") {
		miss := math.Abs(c.Points[len(c.Points)-1].Y - *c.Truth)
		if last = append(last, miss); c.Limit != nil {
			miss = math.Abs(c.Limit.Value - *c.Truth)
		}
		extrapolated = append(extrapolated, miss)
	}
	slices.Sort(last)
	slices.Sort(extrapolated)
	if t.Logf("median error: last point %.3f, extrapolated %.3f", last[10], extrapolated[10]); len(last) != 20 || extrapolated[10] >= last[10] {
		t.Fail()
	}
}

func TestCurveFamilies(t *testing.T) {
	slow(t, "needs megabytes of data")
	u := newUser(t)
	const source = "gen:memoryless:p=[3;1],size=300KB"
	blocks := u.curves("curve", "gen:markov:alphabet=2,size=300KB", "-p", "block:k=1..20", "-o", "r.txt")[0]
	if blocks.X != "k" || !blocks.Points[19].Undersampled || len(blocks.Fits[0].Residuals) >= 20 || math.Abs(blocks.Limit.Value-*blocks.Truth) > 0.02 {
		t.Errorf("%+v", blocks)
	}
	u.contains(u.run(0, "report", "r.txt"), "H(k) = B·k^β + h·k", "extrapolated")
	if alpha := u.curves("curve", source, "-p", "repeat")[0].Fits[0].Params[1]; math.Abs(alpha.Value-1) > 0.5 {
		t.Errorf("%+v", alpha)
	}
	if lags := u.curves("curve", source, "-p", "mutual:lag=1..3")[0]; lags.Y != "mutual" || len(lags.Points) != 3 {
		t.Errorf("%+v", lags)
	}
	u.contains(u.run(0, "curve", source, "-p", "go-gzip", "--points", "4"), "gives no limit: it takes 6 usable points")
	u.write("text", "\xff\xfe"+strings.Repeat("a\x00\x3d\xd8\x00\xde", 2000))
	if c := u.curves("curve", "text", "-p", "entropy", "--symbols", "char")[0]; len(c.Points) != 16 {
		t.Errorf("UTF-16 was cut within a character: %+v", c)
	}
}

func TestEstimatorSuites(t *testing.T) {
	slow(t, "makes many runs")
	u := newUser(t)
	u.contains(u.run(0, "run", "-c", "estimators", "gen:markov:as=m,size=[1KB;5KB],seed=1..3"), "bias", "rms error", "m:size=5KB")
	u.write("text", prose)
	u.contains(u.run(0, "run", "-c", "language", "text"), "bits/char", "bits/word", "ngram")
}
