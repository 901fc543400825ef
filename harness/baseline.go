package harness

import (
	"fmt"
	"slices"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/gate"
	"github.com/entrobench/entrobench/results/store"
)

// A baseline is the stored sizes of a check, and whether they are to be updated.
type baseline struct {
	*store.Baseline
	update bool
}

// openBaseline returns nil for a check that has none.
func (o CheckOptions) openBaseline() (*baseline, error) {
	if o.Baseline == "" {
		return nil, nil
	}
	stored, err := store.OpenBaseline(o.Baseline, o.Update)
	if err != nil {
		return nil, err
	}
	return &baseline{stored, o.Update}, nil
}

// suits refuses plugins whose sizes would be mistaken for the stored ones, or
// push those out. missing names the usual plugins that this machine lacks.
func (b *baseline) suits(plugins []*results.Plugin, missing []string, counts bool) error {
	if !b.update {
		if err := b.Renamed(plugins); err != nil {
			return fmt.Errorf("%s: %w, or give --update to accept the new sizes", b.Path, err)
		}
		return nil
	}
	if b.HasCounts() && !counts {
		return fmt.Errorf("%s has counts of instructions, which --update would drop; add --instructions", b.Path)
	}
	for _, name := range missing {
		stored := slices.ContainsFunc(b.Plugins(), func(p *results.Plugin) bool { return p.Name == name })
		if stored || b.Conflicted {
			const text = "%s may have sizes of %s, which this machine lacks, and --update would drop them; name the plugins with -p"
			return fmt.Errorf(text, b.Path, name)
		}
	}
	return nil
}

// accept stores the head's sizes and marks the check as accepted, unless a cell failed.
func (b *baseline) accept(check *gate.Check, progress Progress) error {
	if check.Side(results.Head).Failures() > 0 {
		progress.Note("the baseline is as it was: a failed cell cannot be accepted")
		return nil
	}
	kept, err := b.Update(check.Run)
	if err != nil {
		return fmt.Errorf("the baseline is as it was: %w", err)
	}
	for _, label := range kept {
		progress.Note(label + " cannot run here, so its stored sizes are kept")
	}
	if b.Conflicted {
		progress.Note("the baseline had a merge conflict, so no size was compared; check against one side's file to see what changed")
	}
	check.Accept()
	return nil
}
