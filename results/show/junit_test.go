package show

import (
	"strings"
	"testing"

	"github.com/entrobench/entrobench/results"
)

func TestJUnitGivesReasonsAsText(t *testing.T) {
	r := made(2, 1, "a")
	r.Cells[0].Status, r.Cells[0].Error = results.Failed, "a < b"
	r.Cells[1].Status, r.Cells[1].Error = results.Skipped, "no tool"
	const failure = `<failure message="a &lt; b">a &lt; b</failure>`
	const skip = `<skipped message="no tool">no tool</skipped>`
	if text := written(t, "junit", Run(r)); !strings.Contains(text, failure) || !strings.Contains(text, skip) {
		t.Errorf("a run:\n%s", text)
	}
	if text := written(t, "junit", Comparison(results.NewComparison(r, r))); !strings.Contains(text, skip) {
		t.Errorf("a comparison:\n%s", text)
	}
}
