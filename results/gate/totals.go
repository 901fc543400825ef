package gate

import (
	"maps"
	"slices"

	"github.com/entrobench/entrobench/results"
)

// A Total is one coder over all the files on which both sides have a size.
type Total struct {
	Plugin string
	// Workload is that of all its cells.
	Workload results.Workload
	Files    int
	// Base and Head are in bytes, and Change is relative.
	Base, Head, Change float64
	limit
	// Verdict is that of the size, or "" if the rules judge each file alone.
	Verdict Verdict

	findings []*Finding
}

// byPlugin groups the findings that are wanted, by label and workload. A file that is there for several kinds of symbol counts once.
func (c *Check) byPlugin(wanted func(*Finding) bool) (groups [][]*Finding) {
	byLabel := map[string][]*Finding{}
	seen := map[[2]string]bool{}
	for _, f := range c.Findings {
		label := f.Key.Qualify(f.Key.Plugin)
		if id := [2]string{label, f.Key.File}; wanted(f) && !seen[id] {
			seen[id] = true
			byLabel[label] = append(byLabel[label], f)
		}
	}
	for _, label := range slices.Sorted(maps.Keys(byLabel)) {
		groups = append(groups, byLabel[label])
	}
	return groups
}

// Label names the coder and its workload.
func (t *Total) Label() string { return t.Workload.Qualify(t.Plugin) }

func (c *Check) totals() (totals []*Total) {
	for _, findings := range c.byPlugin((*Finding).inTotal) {
		t := &Total{Plugin: findings[0].Key.Plugin, Workload: findings[0].Key.Workload, Files: len(findings), findings: findings}
		for _, f := range findings {
			t.Base += float64(f.Old.EncodedBytes)
			t.Head += float64(f.New.EncodedBytes)
		}
		t.Change = (t.Head - t.Base) / max(t.Base, 1)
		rules := c.Gate.For(results.Key{Plugin: t.Plugin})
		t.limit = newLimit(rules, results.SizeCost, rules.Size)
		if rules.SizeByTotal {
			t.Verdict = t.judge(t.Change)
		}
		totals = append(totals, t)
	}
	return totals
}

func (f *Finding) inTotal() bool {
	compared := f.Outcome == results.Grew || f.Outcome == results.Shrank || f.Outcome == results.Same
	return compared && f.New.Status == results.OK && f.Old.Kind == results.Coded && f.New.Kind == results.Coded
}

// judge is for a change that is exact.
func (l limit) judge(change float64) Verdict {
	switch {
	case change > l.Allowed:
		return Regressed
	case change > l.Usual:
		return Accepted
	case change < 0:
		return Improved
	}
	return Unchanged
}

// ChangeIn returns the relative change in the sum of a metric, or nil if a file that is not empty lacks it.
func (t *Total) ChangeIn(d results.Direction, unit results.Unit) *float64 {
	var base, head float64
	for _, f := range t.findings {
		test, found := f.Test(d, unit)
		if f.New.File.Bytes > 0 && (!found || test.Obstacle != "") {
			return nil
		}
		base += test.Base
		head += test.Head
	}
	if base == 0 {
		return nil
	}
	return new(head/base - 1)
}
