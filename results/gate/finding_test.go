package gate

import (
	"fmt"
	"math"
	"testing"

	"github.com/entrobench/entrobench/results"
)

// side makes a cell whose calls take that long in each of 30 samples, and that many instructions.
func side(s results.Side, file string, size int64, nanos float64, instructions int64) *results.Cell {
	c := &results.Cell{
		Plugin: &results.Plugin{Label: "a"}, File: &results.File{Name: file, SHA256: file, Bytes: 1000}, Side: s,
		Status: results.OK, Kind: results.Coded, EncodedBytes: size,
		Counts: &results.Counts{Method: "a counter", Instructions: [2]int64{instructions, 1e6}},
	}
	for range 30 {
		c.AddSample(results.Encode, results.NewSample(9, values{results.MeanTime: nanos, results.BestTime: nanos}))
		c.AddSample(results.Decode, results.NewSample(9, values{results.MeanTime: 100, results.BestTime: 100}))
	}
	return c
}

func judged(rules results.Rules, cells ...*results.Cell) *Check {
	rules.Encode, rules.Decode, rules.Instructions = 0.03, 0.03, new(0.003)
	return Judge(&results.Run{Header: results.Header{Gate: &rules}, Cells: cells})
}

func TestTimeAndInstructionsTogether(t *testing.T) {
	fixed := results.Rules{FixedLayouts: true}
	accepting := func(cost string) results.Rules {
		return results.Rules{TradeOffs: []results.TradeOff{{Cost: cost, UpTo: 0.1}, {Cost: cost, UpTo: 0.1}}}
	}
	for name, test := range map[string]struct {
		rules        results.Rules
		nanos        float64
		instructions int64
		want         Verdict
		disagree     bool
	}{
		"more work that time cannot see": {fixed, 100, 1_005_000, Regressed, false},
		"within the threshold":           {fixed, 100, 1_002_000, Unchanged, false},
		"the luck of a layout":           {fixed, 105, 1e6, Undecided, true},
		"too much for luck":              {fixed, 120, 1e6, Regressed, true},
		"slower in every layout":         {results.Rules{}, 105, 1e6, Regressed, true},
		"more work, and faster":          {fixed, 90, 1_100_000, Regressed, true},
		"two trade-offs add up":          {accepting("time"), 120, 1_200_000, Accepted, false},
		"past the trade-offs":            {accepting("encode time"), 125, 1_200_000, Regressed, false},
		"a trade-off of the other way":   {accepting("decode time"), 110, 1_100_000, Regressed, false},
	} {
		head := side(results.Head, "f", 5, test.nanos, test.instructions)
		f := judged(test.rules, side(results.Base, "f", 5, 100, 1e6), head).Findings[0]
		if f.Verdict != test.want || f.Disagrees(results.Encode) != test.disagree {
			t.Errorf("%s: %s, and that they disagree is %v", name, f.Verdict, f.Disagrees(results.Encode))
		}
	}
}

func TestFilesMayMoveBothWaysUnderATotal(t *testing.T) {
	var cells []*results.Cell
	for i, size := range []int64{110, 80, 90} {
		name := fmt.Sprint(i)
		cells = append(cells, side(results.Base, name, 100, 100, 1e6), side(results.Head, name, size, 100, 1e6))
	}
	byFile, byTotal := judged(results.Rules{}, cells...), judged(results.Rules{SizeByTotal: true}, cells...)
	if total := byFile.Totals[0]; !byFile.Failed() || byTotal.Failed() || total.Base != 300 || total.Head != 280 {
		t.Errorf("by file: %v; by total: %v; %+v", byFile.Err(), byTotal.Err(), total)
	}
	cells[1].EncodedBytes = 131
	if !judged(results.Rules{SizeByTotal: true}, cells...).Failed() {
		t.Error("a total that grew has passed")
	}
}

func TestFiguresOfARowAgreeWithItsChange(t *testing.T) {
	base, head := &results.Cell{}, side(results.Head, "f", 0, 0, 0)
	head.Encode = nil
	// The head is faster in four pairs of five, and yet has the higher median.
	for range 10 {
		for _, pair := range [][2]float64{{5, 4.5}, {7, 8}, {10, 9}, {5, 4.5}, {10, 9}} {
			base.AddSample(results.Encode, results.NewSample(1, values{results.MeanTime: pair[0]}))
			head.AddSample(results.Encode, results.NewSample(1, values{results.MeanTime: pair[1]}))
		}
	}
	test := Tests(&results.Rules{}, results.Encode, base, head)[0]
	if math.Abs(test.Head/test.Base-1-test.Change) > 1e-9 || test.Change >= 0 {
		t.Errorf("%v to %v is given as %v", test.Base, test.Head, test.Change)
	}
}
