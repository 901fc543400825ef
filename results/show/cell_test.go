package show

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/entrobench/entrobench/results"
)

func TestNewMetricNeedsOnlyItsRow(t *testing.T) {
	original := results.Metrics
	t.Cleanup(func() { results.Metrics = original })
	results.Metrics = append(slices.Clip(original), results.Metric{
		Unit:      "faults/op",
		Name:      "page faults",
		Field:     "page_faults",
		Threshold: results.AllocsThreshold,
	})
	withFaults := func(faults float64) *results.Run {
		r := emptyRun()
		c := addCoded(r, plugin("mine", ""), file("texts", "a", 1e6), 500)
		addSamples(c, 40, 100, 100)
		for i := range c.Decode {
			c.Decode[i].Values = append(c.Decode[i].Values, results.Value{Unit: "faults/op", Value: faults})
		}
		return r
	}

	text := written(t, "json", Run(withFaults(12)))
	if !strings.Contains(text, `"decode_page_faults": 12,`) || strings.Contains(text, "encode_page_faults") {
		t.Errorf("JSON:\n%s", text)
	}

	lines, err := csv.NewReader(strings.NewReader(written(t, "csv", Run(withFaults(12))))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	column := slices.Index(lines[0], "decode_page_faults")
	if column < 0 || lines[1][column] != "12" {
		t.Errorf("CSV: %q", lines)
	}

	text = written(t, "table", Stored(newCheck(withFaults(12), withFaults(18))))
	if !regexp.MustCompile(`regressed +mine +a +decode page faults +\+50.00%`).MatchString(text) {
		t.Errorf("a check:\n%s", text)
	}
}
