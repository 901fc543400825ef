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
	Accepted  Verdict = "accepted" // a regression that a trade-off allows
	Improved  Verdict = "improved"
	Changed   Verdict = "changed" // in a way that the rules do not judge
	New       Verdict = "new"
	Kept      Verdict = "kept" // in a baseline, since its plugin cannot run here
	Unchanged Verdict = "unchanged"
)

var verdicts = []Verdict{Regressed, Undecided, Accepted, Improved, Changed, New, Kept, Unchanged}

// Compare orders verdicts, worst first.
func (v Verdict) Compare(w Verdict) int { return slices.Index(verdicts, v) - slices.Index(verdicts, w) }

// A Check is a run with its findings.
type Check struct {
	*results.Run
	// Findings is worst first.
	Findings []*Finding
	Totals   []*Total
	// Accepted says that the head has become the baseline, so that nothing fails.
	Accepted bool
}

// Judge returns the findings of a run that has a Gate.
func Judge(run *results.Run) *Check {
	c := &Check{Run: run}
	for _, change := range results.Compare(run.Side(results.Base), run.Side(results.Head)) {
		c.Findings = append(c.Findings, newFinding(run.Gate.For(change.Key), change))
	}
	c.sort()
	c.Totals = c.totals()
	return c
}

func (c *Check) sort() {
	slices.SortStableFunc(c.Findings, func(a, b *Finding) int { return a.Verdict.Compare(b.Verdict) })
}

// Accept notes that the head has become the baseline, which keeps the sizes of a plugin that could not run.
func (c *Check) Accept() {
	c.Accepted = true
	ran := c.Side(results.Head).LabelsWithResults()
	for _, f := range c.Findings {
		if f.Outcome == results.Lost && f.New != nil && !ran[f.Key.Plugin] {
			f.SizeVerdict, f.Verdict = Kept, Kept
		}
	}
	c.sort()
}

// Fails reports whether a verdict fails this check.
func (c *Check) Fails(v Verdict) bool {
	return !c.Accepted && (v == Regressed || v == Undecided && c.Gate.Strict)
}

// Failed reports whether any finding fails the check. One that is void fails
// only by a proven regression.
func (c *Check) Failed() bool { return len(c.failures()) > 0 }

// Undecided reports whether any finding is, so that the check has not shown all that it set out to.
func (c *Check) Undecided() bool {
	return !c.Accepted && slices.ContainsFunc(c.Findings, func(f *Finding) bool { return f.Verdict == Undecided })
}

// failures says in a few words what fails.
func (c *Check) failures() (causes []string) {
	for _, t := range c.Totals {
		if c.Fails(t.Verdict) {
			causes = append(causes, fmt.Sprintf("%s: the total size grew by %.3g%%", t.Label(), 100*t.Change))
		}
	}
	void := c.Void() != nil
	for _, f := range c.Findings {
		if c.Fails(f.Verdict) && (f.Verdict == Regressed || !void) {
			causes = append(causes, fmt.Sprintf("%s: %s", f.Key, f.cause()))
		}
	}
	return causes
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
	case c.Gate.Instructions != nil && !slices.ContainsFunc(c.Findings, (*Finding).comparesCounts):
		return errors.New("no instructions were compared: no coder has counts on both sides that were made in the same way")
	}
	return nil
}

// Err returns nil if the check passed. Otherwise it names what failed, or why the check is void.
func (c *Check) Err() error {
	if failed := c.failures(); failed != nil {
		return results.Listed("the check failed", failed)
	}
	return c.Void()
}

// Timed reports whether the check tested speed and memory.
func (c *Check) Timed() bool { return slices.ContainsFunc(c.Findings, (*Finding).Timed) }
