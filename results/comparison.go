package results

import (
	"errors"
	"fmt"
	"slices"
)

// A Comparison is what changed between two runs that were made apart.
type Comparison struct {
	Old, New *Run
	// Changes is worst first.
	Changes []*Change
}

// NewComparison compares the speeds of two cells only if they had the same number of threads.
func NewComparison(before, after *Run) *Comparison {
	return &Comparison{Old: before, New: after, Changes: Compare(before, after)}
}

// CompareParts is NewComparison for two results files, unless one knew a Go port by the other's name for a C library.
func CompareParts(parts []Part) (*Comparison, error) {
	if len(parts) != 2 {
		return nil, errors.New("compare needs two results files")
	}
	for i, part := range parts {
		if err := part.Renamed(parts[1-i].Plugins()); err != nil {
			return nil, fmt.Errorf("%s: %w", part.Name, err)
		}
	}
	return NewComparison(parts[0].Run, parts[1].Run), nil
}

// Failed reports whether any change fails the comparison.
func (c *Comparison) Failed() bool { return Fails(c.Changes) }

// Void returns the reason why the comparison cannot pass, if a regression could have escaped it.
func (c *Comparison) Void() error {
	compared := func(change *Change) bool {
		measured := func(c *Cell) bool { return c != nil && c.Status == OK && c.File.Bytes > 0 }
		return measured(change.Old) && measured(change.New)
	}
	switch {
	case c.Old.Shard != nil:
		return fmt.Errorf("the old run is only shard %d/%d; merge the shards first", c.Old.Shard.Number, c.Old.Shard.Of)
	case len(c.Old.Cells) < c.Old.Planned:
		return errors.New("the old run is unfinished, so not all was compared")
	case len(c.New.Cells) < c.New.Planned:
		return errors.New("the new run is unfinished, so not all was compared")
	case !slices.ContainsFunc(c.Changes, compared):
		return errors.New("nothing was compared: no cell has a result in both runs, on a file that is not empty")
	}
	return nil
}

// Warnings lists what a reader must know to make sense of the changes.
func (c *Comparison) Warnings() (warnings []string) {
	if c.Old.Threads != c.New.Threads && !c.Old.sweepsThreads() && !c.New.sweepsThreads() {
		const text = "the old run has --threads %d and the new has %d: " +
			"speeds are not compared, and the threads alone may change a size"
		warnings = append(warnings, fmt.Sprintf(text, c.Old.Threads, c.New.Threads))
	}
	if c.Old.Started.After(c.New.Started) {
		warnings = append(warnings, "the old run, which was named first, was made after the new one")
	}
	return warnings
}
