package show

import (
	"strings"
	"testing"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/gate"
)

func TestCellThatBaselineSkippedSuggestsUpdate(t *testing.T) {
	for name, test := range map[string]struct{ sizeOnly, accepted, want bool }{
		"against a baseline": {sizeOnly: true, want: true},
		"already stored":     {sizeOnly: true, accepted: true},
		"against a build":    {},
	} {
		base, head := emptyRun(), emptyRun()
		f := file("texts", "a", 1000)
		addUnfinished(base, plugin("xz", ""), f, results.Skipped, "no library")
		addCoded(head, plugin("xz", ""), f, 400)
		c := gate.Judge(newCheck(base, head))
		c.SizeOnly = test.sizeOnly
		c.Accepted = test.accepted
		text := written(t, "table", Check(c))
		if strings.Contains(text, "--update stores its size") != test.want {
			t.Errorf("%s:\n%s", name, text)
		}
	}
}
