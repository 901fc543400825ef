package gate

import (
	"fmt"
	"slices"

	"github.com/entrobench/entrobench/results"
)

// A Finding is one cell on both sides.
type Finding struct {
	*results.Change
	Tests []Test
	// SizeVerdict also covers a cell that is lost, fails or is on other data.
	SizeVerdict Verdict
	SizeLimit   float64
	// FormatVerdict is "" unless a side tried the other's stream.
	FormatVerdict Verdict
	// Verdict is the worst of those and the tests'.
	Verdict Verdict
}

// newFinding takes the rules of the cell.
func newFinding(r *results.Rules, change *results.Change) *Finding {
	size := newLimit(r, results.SizeCost, r.Size)
	f := &Finding{Change: change, SizeLimit: size.Allowed}
	f.SizeVerdict = f.judgeSize(r, size)
	f.FormatVerdict = f.judgeFormat(r)
	for _, d := range results.Directions {
		if change.Encode != nil {
			f.Tests = append(f.Tests, Tests(r, d, f.Old, f.New)...)
		}
		if r.Instructions != nil && f.inTotal() && f.New.File.Bytes > 0 {
			f.Tests = append(f.Tests, countTest(r, d, f.Old, f.New))
		}
	}
	all := []Verdict{f.SizeVerdict}
	if f.FormatVerdict != "" {
		all = append(all, f.FormatVerdict)
	}
	for _, t := range f.Tests {
		all = append(all, t.Verdict())
	}
	f.Verdict = slices.MinFunc(all, Verdict.Compare)
	return f
}

func (f *Finding) judgeSize(r *results.Rules, size limit) Verdict {
	switch {
	case f.Outcome == results.Grew && r.SizeByTotal && f.inTotal():
		return Changed
	case f.Outcome == results.Grew && f.Size != nil:
		return size.judge(*f.Size)
	case f.Outcome.Fails():
		return Regressed
	case f.Outcome == results.Untested:
		return Undecided
	case f.Outcome == results.Added && f.Old != nil:
		return Undecided // the change may be the fix, and has nothing to be measured against
	case f.Outcome == results.Added:
		return New
	case f.Outcome == results.Shrank:
		return Improved
	case f.Outcome == results.Moved:
		return Changed
	case f.Old != nil && f.Old.Plugin.Grafted != nil && f.New.Plugin.SameAsBase:
		return New // the base is only today's plugin again
	}
	return Unchanged
}

func (f *Finding) judgeFormat(r *results.Rules) Verdict {
	if f.Old == nil || f.New == nil {
		return ""
	}
	fails := func(c *results.Cell) bool { return c.Cross != nil && c.Cross.Error != "" }
	_, accepted := r.Accepted(results.FormatCost)
	switch broken := fails(f.Old) || fails(f.New); {
	case broken && accepted:
		return Accepted
	case broken && r.Compatible:
		return Regressed
	case broken:
		return Changed
	case f.Old.Cross == nil || f.New.Cross == nil:
		return ""
	}
	return Unchanged
}

// Test returns the test of one metric, if there is one.
func (f *Finding) Test(d results.Direction, unit results.Unit) (_ Test, found bool) {
	i := slices.IndexFunc(f.Tests, func(t Test) bool { return t.Direction == d && t.Unit == unit })
	if i < 0 {
		return Test{}, false
	}
	return f.Tests[i], true
}

// Timed reports whether the cell's speed was tested.
func (f *Finding) Timed() bool {
	_, found := f.Test(results.Encode, results.MeanTime)
	return found
}

func (f *Finding) comparesCounts() bool {
	t, found := f.Test(results.Encode, results.Instructions.Unit)
	return found && t.Obstacle == ""
}

// cause says in a few words why the finding has its verdict.
func (f *Finding) cause() string {
	for _, t := range f.Tests {
		if f.SizeVerdict != f.Verdict && t.Verdict() == f.Verdict {
			return fmt.Sprintf("%s %s %s (%+.1f%%)", t.Direction, t.Name, f.Verdict, 100*t.Change)
		}
	}
	switch {
	case f.SizeVerdict != f.Verdict && f.FormatVerdict == f.Verdict:
		return "the format changed"
	case f.New != nil && f.New.Error != "":
		return fmt.Sprintf("%s: %s", f.New.Status, f.New.Error)
	case f.Outcome == results.Grew && f.Size != nil:
		return fmt.Sprintf("the size grew by %.3g%%", 100**f.Size)
	}
	return string(f.Outcome)
}

func (f *Finding) comparesCoders() bool {
	measured := func(c *results.Cell) bool {
		return c != nil && c.Status == results.OK && c.Kind != results.Estimate && c.File.Bytes > 0
	}
	return measured(f.Old) && measured(f.New)
}

// Unmeasured names the metrics that a timed cell has no test of.
func (f *Finding) Unmeasured() (names []string) {
	for _, m := range results.Metrics {
		tested := slices.ContainsFunc(f.Tests, func(t Test) bool { return t.Unit == m.Unit })
		if f.Timed() && !tested {
			names = append(names, m.Name)
		}
	}
	return names
}
