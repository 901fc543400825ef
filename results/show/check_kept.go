package show

import (
	"slices"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/gate"
)

// kept is shown for a lost cell of an accepted check, if its plugin could not run
// at all. The baseline then keeps the stored size, so nothing has regressed.
const kept gate.Verdict = "kept"

// findings returns those of the check, worst first, with the verdict kept where it applies.
func (c check) findings() []*gate.Finding {
	if !c.Accepted {
		return c.Findings
	}
	ran := c.Side(results.Head).LabelsWithResults()
	findings := slices.Clone(c.Findings)
	for i, f := range findings {
		if f.Outcome == results.Lost && f.New != nil && !ran[f.Key.Plugin] {
			findings[i] = &gate.Finding{Change: f.Change, SizeVerdict: kept, Verdict: kept}
		}
	}
	slices.SortStableFunc(findings, func(a, b *gate.Finding) int { return worstFirst(a.Verdict, b.Verdict) })
	return findings
}

// worstFirst orders verdicts as the gate does, with kept among the new.
func worstFirst(a, b gate.Verdict) int {
	if a == kept {
		a = gate.New
	}
	if b == kept {
		b = gate.New
	}
	return a.Compare(b)
}
