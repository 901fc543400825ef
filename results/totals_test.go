package results

import "testing"

func TestTotalsWeighBySize(t *testing.T) {
	small, large := file("small", 100), file("large", 900)
	broken := coded("broken", large, 0, 1)
	broken.Status = Failed
	run, _ := stored(t,
		coded("broken", small, 1, 1), broken,
		coded("slow", small, 100, 1000), coded("slow", large, 150, 9000),
		coded("fast", small, 50, 500), coded("fast", large, 450, 500),
		coded("poor", small, 100, 1000), coded("poor", large, 900, 1000),
	)
	coders := run.Summarize()[0].Coders
	for i, want := range []struct {
		label       string
		bits, speed float64
		pareto      bool
	}{{"slow", 2, 100, true}, {"fast", 4, 1000, true}, {"poor", 8, 500, false}} {
		got := coders[i]
		if got.Plugin.Label != want.label || got.Rank != i+1 || *got.BitsPerSymbol != want.bits || got.Encode.Typical() != want.speed || got.ParetoEncode != want.pareto {
			t.Errorf("rank %d: %+v", i+1, got)
		}
	}
	if last := coders[3]; last.Rank != 0 || last.BitsPerSymbol != nil {
		t.Errorf("a total that lacks a file: %+v", last)
	}
}

func TestEstimatesAreNeverTheLimit(t *testing.T) {
	f := file("f", 100)
	estimate, bound := coded("estimate", f, 0, 1), coded("bound", f, 0, 1)
	estimate.Kind, estimate.Rate, bound.Kind, bound.Rate = Estimate, new(1.0), Bound, new(3.0)
	run, _ := stored(t, coded("a", f, 50, 1), estimate, bound)
	if limit := *run.Summarize()[0].Limit; limit != 3 {
		t.Errorf("limit %v", limit)
	}
}

func TestEmptyFileChangesNoBound(t *testing.T) {
	for _, status := range []Status{Skipped, OK} {
		empty := coded("bound", file("empty", 0), 0, 1)
		empty.Kind, empty.Status = Estimate, status
		full := coded("bound", file("full", 100), 0, 1)
		full.Kind, full.Rate = Bound, new(3.0)
		empty.Plugin.Estimator, full.Plugin.Estimator = true, true
		for _, cells := range [][]*Cell{{empty, full}, {full, empty}} {
			d := (&Run{Cells: cells}).Summarize()[0]
			if kind := d.Estimators[0].Kind; kind != Bound || d.Limit == nil || *d.Limit != 3 {
				t.Errorf("%s first, with the empty file %s: kind %s, limit %v",
					cells[0].File.Name, status, kind, d.Limit)
			}
		}
	}
}
