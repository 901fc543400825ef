package results

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
)

// A Baseline holds accepted sizes, as the base side of a check.
type Baseline struct {
	*Run
	// conflicted says that a merge has made the stored sizes unreadable.
	conflicted bool
}

var (
	conflictMarker = regexp.MustCompile(`(?m)^<<<<<<< `)
	headerLine     = regexp.MustCompile(`(?m)^\x{FEFF}?# (` + runRecord + `|\+) \{"format":`)
	timedLine      = regexp.MustCompile(`(?m)^Benchmark(Encode|Decode)/`)
)

// ReadBaseline reads the text of a results file as a baseline. To replace it is
// to accept new sizes, which may mend it but must lose nothing else.
func ReadBaseline(text []byte, toReplace bool) (*Baseline, error) {
	run, err := Read(bytes.NewReader(text))
	conflicted := conflictMarker.Match(text) && headerLine.Match(text)
	switch {
	case toReplace && (timedLine.Match(text) && conflicted || err == nil && run.timed()):
		return nil, errors.New("it holds timings, which --update would throw away; name another file for the sizes")
	case conflicted && toReplace:
		return &Baseline{&Run{}, true}, nil
	case conflicted:
		return nil, errors.New("it has a merge conflict; --update writes it again")
	case err != nil:
		return nil, err
	case run.Shard != nil:
		return nil, fmt.Errorf("it is only shard %d/%d of a run; merge the shards first", run.Shard.Number, run.Shard.Of)
	case toReplace && run.Over != "":
		return nil, errors.New("it holds curves, which --update would throw away; name another file for the sizes")
	case !toReplace && len(run.Cells) < run.Planned:
		return nil, fmt.Errorf("it has only %d of its %d cells; --update writes it again", len(run.Cells), run.Planned)
	case run.Gate != nil:
		run = run.Side(Head)
	}
	for _, c := range run.Cells {
		c.Side, c.Encode, c.Decode = Base, nil, nil // speeds from another job cannot be tested
	}
	return &Baseline{Run: run}, nil
}

func (r *Run) timed() bool {
	return slices.ContainsFunc(r.Cells, func(c *Cell) bool { return len(c.Encode)+len(c.Decode) > 0 })
}

// An Update is a baseline with a check's sizes accepted.
type Update struct {
	*Run
	// Changed says that it differs from the stored one.
	Changed bool
	// Kept names the plugins that could not run here, whose stored sizes stay.
	Kept []string
}

// Accept returns the baseline that follows from a check against this one.
func (b *Baseline) Accept(check *Check) (*Update, error) {
	u := &Update{Run: check.Side(Head), Changed: b.conflicted}
	ran := map[string]bool{}
	for _, c := range u.Cells {
		ran[c.Plugin.Label] = ran[c.Plugin.Label] || c.Status == OK
	}
	if !slices.ContainsFunc(u.Cells, func(c *Cell) bool { return c.Status == OK }) {
		return nil, errors.New("no cell has a result")
	}
	stored := map[Key]*Cell{}
	for _, f := range check.Findings {
		if f.Outcome == Lost && f.New != nil && !ran[f.Key.Plugin] {
			kept := *f.Old
			if kept.File.Same(f.New.File) {
				kept.File = f.New.File // it may have been renamed
			}
			stored[f.Key] = &kept
		} else if f.Old == nil || f.Old.Key() != f.Key || f.Outcome != Same && f.Outcome != Untested {
			u.Changed = true
		}
	}
	for i, c := range u.Cells {
		label := c.Plugin.Label
		if b.conflicted && !ran[label] {
			return nil, fmt.Errorf("%s cannot run here, and its sizes cannot be read through the merge conflict", label)
		}
		if old := stored[c.Key()]; old != nil {
			u.Cells[i] = old
			u.Kept = append(u.Kept, label)
		}
	}
	slices.Sort(u.Kept)
	u.Kept = slices.Compact(u.Kept)
	return u, nil
}
