package show

import (
	"regexp"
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

func TestAcceptedCheckKeepsWhatCannotRun(t *testing.T) {
	base, head := emptyRun(), emptyRun()
	a, b := file("texts", "a", 1000), file("texts", "b", 1000)
	absent, partial := plugin("absent", ""), plugin("partial", "")
	addCoded(base, absent, a, 400)
	addUnfinished(head, absent, a, results.Skipped, "no library")
	// The baseline drops the sizes of these two: one plugin does run, and the other has left the suite.
	addCoded(base, partial, a, 500)
	addCoded(base, partial, b, 500)
	addCoded(head, partial, a, 500)
	addUnfinished(head, partial, b, results.Skipped, "too short")
	addCoded(base, plugin("removed", ""), a, 600)

	c := gate.Judge(newCheck(base, head))
	c.Accept()
	for format, want := range map[string]string{
		"table": `^ACCEPTED against main: 2 regressed, 1 kept, 1 unchanged\n(.*\n){6} +kept +absent .*head skipped`,
		"csv":   `\nkept,absent,a,size,`,
		"json":  `"plugin": "absent",\s+"file": "a",\s+"verdict": "kept"`,
		"junit": `classname="absent" name="a">\s+<skipped message="size kept`,
	} {
		if text := written(t, format, Check(c)); !regexp.MustCompile(want).MatchString(text) {
			t.Errorf("%s does not match %s:\n%s", format, want, text)
		}
	}

	c = gate.Judge(newCheck(base, head))
	if text := written(t, "table", Check(c)); !strings.HasPrefix(text, "FAIL against main: 3 regressed, 1 unchanged") {
		t.Errorf("not accepted:\n%s", text)
	}
}
