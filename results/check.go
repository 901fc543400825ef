package results

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// The verdicts that need no measurement.
const (
	New     Verdict = "new"
	Changed Verdict = "changed" // an estimate, which has no better direction
)

var verdicts = []Verdict{Regressed, Undecided, Improved, Changed, New, Unchanged}

// Compare orders verdicts, worst first.
func (v Verdict) Compare(w Verdict) int { return slices.Index(verdicts, v) - slices.Index(verdicts, w) }

// A Check is the findings of a run that has a Gate.
type Check struct {
	*Run
	// Findings is worst first.
	Findings []*Finding
}

// A Finding is one cell on both sides.
type Finding struct {
	*Change
	Tests []Test
	// SizeVerdict also covers a cell that is lost, fails or is on other data.
	SizeVerdict, Verdict Verdict
}

// Side returns one side of a check as a run of its own.
func (r *Run) Side(side Side) *Run {
	own := &Run{Header: r.Header}
	for _, c := range r.Cells {
		if c.Side == side {
			plain := *c
			plain.Side = ""
			own.Cells = append(own.Cells, &plain)
		}
	}
	own.Gate, own.Planned = nil, len(own.Cells)
	return own
}

// Check judges a run that has a Gate.
func (r *Run) Check() *Check {
	c := &Check{Run: r}
	for _, change := range Compare(r.Side(Base), r.Side(Head)) {
		f := &Finding{Change: change, SizeVerdict: r.Gate.sizeVerdict(change)}
		if change.Encode != nil {
			f.Tests = slices.Concat(r.Gate.Tests("encode", f.Old.Encode, f.New.Encode), r.Gate.Tests("decode", f.Old.Decode, f.New.Decode))
		}
		f.Verdict = f.SizeVerdict
		for _, t := range f.Tests {
			f.Verdict = slices.MinFunc([]Verdict{f.Verdict, t.Verdict()}, Verdict.Compare)
		}
		c.Findings = append(c.Findings, f)
	}
	slices.SortStableFunc(c.Findings, func(a, b *Finding) int { return a.Verdict.Compare(b.Verdict) })
	return c
}

func (g *Gate) sizeVerdict(c *Change) Verdict {
	switch {
	case c.Outcome == Grew && c.Size != nil && *c.Size <= g.Size:
		return Unchanged
	case c.Outcome.Fails():
		return Regressed
	case c.Outcome == Untested:
		return Undecided
	case c.Outcome == Added && c.Old != nil:
		return Undecided // the change may be the fix, and has nothing to be measured against
	}
	return cmp.Or(map[Outcome]Verdict{Shrank: Improved, Moved: Changed, Added: New}[c.Outcome], Unchanged)
}

// Fails reports whether a verdict fails the check.
func (g *Gate) Fails(v Verdict) bool { return v == Regressed || v == Undecided && g.Strict }

// Failed reports whether any finding fails the check. One that is void fails
// only by a proven regression.
func (c *Check) Failed() bool {
	void := c.Void() != nil
	return slices.ContainsFunc(c.Findings, func(f *Finding) bool { return f.Verdict == Regressed || !void && c.Gate.Fails(f.Verdict) })
}

func (f *Finding) comparesCoders() bool {
	measured := func(c *Cell) bool { return c != nil && c.Status == OK && c.Kind != Estimate && c.File.Bytes > 0 }
	return measured(f.Old) && measured(f.New)
}

// Timed reports whether the check tested speed and memory, and not sizes alone.
func (c *Check) Timed() bool {
	return slices.ContainsFunc(c.Findings, func(f *Finding) bool { return len(f.Tests) > 0 })
}

// Unmeasured names the metrics that a timed cell has on neither side.
func (f *Finding) Unmeasured() (names []string) {
	for _, m := range metrics {
		if len(f.Tests) > 0 && !slices.ContainsFunc(f.Tests, func(t Test) bool { return t.Name == m.Name }) {
			names = append(names, m.Name)
		}
	}
	return names
}

// Void returns the reason why the check cannot pass, if it could not have failed.
func (c *Check) Void() error {
	compared := false
	for _, f := range c.Findings {
		compared = compared || f.comparesCoders()
		for _, t := range f.Tests {
			if t.Name == meanTime && t.Low == nil {
				return fmt.Errorf("%s on %s had %d pairs of samples, and it takes %d to fail; raise --max-time", f.Key.Plugin, f.Key.File, t.Pairs, c.Gate.MinPairs())
			}
		}
	}
	switch {
	case len(c.Cells) < c.Planned || slices.ContainsFunc(c.Cells, func(c *Cell) bool { return c.Interrupted }):
		return errors.New("the check is unfinished")
	case !compared:
		return errors.New("nothing was compared: no coder has a result on both sides, on a file that is not empty")
	}
	return nil
}
