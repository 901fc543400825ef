package gate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/entrobench/entrobench/results"
)

// A Verdict is what a check found.
type Verdict string

// The verdicts, worst first.
const (
	Regressed Verdict = "regressed"
	Undecided Verdict = "undecided"
	Improved  Verdict = "improved"
	Changed   Verdict = "changed" // an estimate, which has no better direction
	New       Verdict = "new"
	Unchanged Verdict = "unchanged"
)

var verdicts = []Verdict{Regressed, Undecided, Improved, Changed, New, Unchanged}

// Compare orders verdicts, worst first.
func (v Verdict) Compare(w Verdict) int { return slices.Index(verdicts, v) - slices.Index(verdicts, w) }

// A Check is a run with its findings.
type Check struct {
	*results.Run
	// Findings is worst first.
	Findings []*Finding
	// Accepted says that the head has become the baseline, so that nothing fails.
	Accepted bool
}

// A Finding is one cell on both sides.
type Finding struct {
	*results.Change
	Tests []Test
	// SizeVerdict also covers a cell that is lost, fails or is on other data.
	SizeVerdict Verdict
	// Verdict is the worst of that and the tests'.
	Verdict Verdict
}

// Judge returns the findings of a run that has a Gate.
func Judge(run *results.Run) *Check {
	c := &Check{Run: run}
	for _, change := range results.Compare(run.Side(results.Base), run.Side(results.Head)) {
		c.Findings = append(c.Findings, newFinding(run.Gate, change))
	}
	slices.SortStableFunc(c.Findings, func(a, b *Finding) int { return a.Verdict.Compare(b.Verdict) })
	return c
}

func newFinding(r *results.Rules, change *results.Change) *Finding {
	f := &Finding{Change: change, SizeVerdict: sizeVerdict(r, change)}
	if change.Encode != nil {
		for _, d := range results.Directions {
			f.Tests = append(f.Tests, Tests(r, d, f.Old, f.New)...)
		}
	}
	f.Verdict = f.SizeVerdict
	for _, t := range f.Tests {
		if t.Verdict().Compare(f.Verdict) < 0 {
			f.Verdict = t.Verdict()
		}
	}
	return f
}

func sizeVerdict(r *results.Rules, c *results.Change) Verdict {
	switch {
	case c.Outcome == results.Grew && c.Size != nil && *c.Size <= r.Size:
		return Unchanged
	case c.Outcome.Fails():
		return Regressed
	case c.Outcome == results.Untested:
		return Undecided
	case c.Outcome == results.Added && c.Old != nil:
		return Undecided // the change may be the fix, and has nothing to be measured against
	case c.Outcome == results.Added:
		return New
	case c.Outcome == results.Shrank:
		return Improved
	case c.Outcome == results.Moved:
		return Changed
	}
	return Unchanged
}

// Fails reports whether a verdict fails this check.
func (c *Check) Fails(v Verdict) bool {
	return !c.Accepted && (v == Regressed || v == Undecided && c.Gate.Strict)
}

// Failed reports whether any finding fails the check. One that is void fails
// only by a proven regression.
func (c *Check) Failed() bool { return len(c.failures()) > 0 }

func (c *Check) failures() (findings []*Finding) {
	void := c.Void() != nil
	for _, f := range c.Findings {
		if c.Fails(f.Verdict) && (f.Verdict == Regressed || !void) {
			findings = append(findings, f)
		}
	}
	return findings
}

// Void returns the reason why the check cannot pass, if it could not have failed.
func (c *Check) Void() error {
	if c.Accepted {
		return nil
	}
	for _, f := range c.Findings {
		for _, t := range f.Tests {
			if t.Unit == results.MeanTime && t.Low == nil {
				const text = "%s had %d pairs of samples, and it takes %d to fail; raise --max-time"
				return fmt.Errorf(text, f.Key, t.Pairs, MinPairs(c.Gate))
			}
		}
	}
	interrupted := func(c *results.Cell) bool { return c.Interrupted }
	switch {
	case len(c.Cells) < c.Planned || slices.ContainsFunc(c.Cells, interrupted):
		return errors.New("the check is unfinished")
	case !slices.ContainsFunc(c.Findings, (*Finding).comparesCoders):
		return errors.New("nothing was compared: no coder has a result on both sides, on a file that is not empty")
	}
	return nil
}

// Err returns nil if the check passed. Otherwise it names what failed, or why the check is void.
func (c *Check) Err() error {
	var failed []string
	for _, f := range c.failures() {
		failed = append(failed, fmt.Sprintf("%s: %s", f.Key, f.cause()))
	}
	if failed != nil {
		return results.Listed("the check failed", failed)
	}
	return c.Void()
}

// cause says in a few words why the finding has its verdict.
func (f *Finding) cause() string {
	for _, t := range f.Tests {
		if f.SizeVerdict != f.Verdict && t.Verdict() == f.Verdict {
			return fmt.Sprintf("%s %s %s (%+.1f%%)", t.Direction, t.Name, f.Verdict, 100*t.Change)
		}
	}
	switch {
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

// Timed reports whether the check tested speed and memory, and not sizes alone.
func (c *Check) Timed() bool {
	return slices.ContainsFunc(c.Findings, func(f *Finding) bool { return len(f.Tests) > 0 })
}

// Unmeasured names the metrics that a timed cell has no test of.
func (f *Finding) Unmeasured() (names []string) {
	for _, m := range results.Metrics {
		tested := slices.ContainsFunc(f.Tests, func(t Test) bool { return t.Unit == m.Unit })
		if len(f.Tests) > 0 && !tested {
			names = append(names, m.Name)
		}
	}
	return names
}
