package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"regexp"
	"slices"

	"github.com/entrobench/entrobench/results"
)

// A Baseline is a results file of accepted sizes. Its cells are the base side of a check.
type Baseline struct {
	*results.Run
	Path string
	// Conflicted says that a merge has made the stored sizes unreadable.
	Conflicted bool
}

var (
	conflictMarker = regexp.MustCompile(`(?m)^<<<<<<< `)
	timedLine      = regexp.MustCompile(`(?m)^Benchmark(Encode|Decode)/`)
)

// OpenBaseline reads a baseline. One that is to be updated may be missing or
// have a merge conflict, but must hold nothing that the update would lose.
func OpenBaseline(path string, toUpdate bool) (*Baseline, error) {
	b := &Baseline{Run: &results.Run{}, Path: path}
	if toUpdate {
		if err := CheckWritable(path); err != nil {
			return nil, fmt.Errorf("cannot write the baseline %s: %w", path, err)
		}
	}
	text, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && toUpdate:
		return b, nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%w; --update creates it", err)
	case err != nil:
		return nil, err
	}
	if err := b.read(text, toUpdate); err != nil {
		return nil, fmt.Errorf("the baseline %s: %w", path, err)
	}
	return b, nil
}

func (b *Baseline) read(text []byte, toUpdate bool) error {
	run, err := results.Read(bytes.NewReader(text))
	b.Conflicted = conflictMarker.Match(text) && results.IsResults(text)
	timed := err == nil && run.Timed() || b.Conflicted && timedLine.Match(text)
	switch {
	case toUpdate && timed:
		return errors.New("it holds timings, which --update would throw away; name another file for the sizes")
	case b.Conflicted && toUpdate:
		return nil
	case b.Conflicted:
		return errors.New("it has a merge conflict; --update writes it again")
	case err != nil:
		return err
	case run.Shard != nil:
		return fmt.Errorf("it is only shard %d/%d of a run; merge the shards first", run.Shard.Number, run.Shard.Of)
	case toUpdate && run.Over != "":
		return errors.New("it holds curves, which --update would throw away; name another file for the sizes")
	case !toUpdate && len(run.Cells) < run.Planned:
		return fmt.Errorf("it has only %d of its %d cells; --update writes it again", len(run.Cells), run.Planned)
	case run.Gate != nil:
		run = run.Side(results.Head)
	}
	for _, c := range run.Cells {
		c.Side = results.Base
		c.Encode, c.Decode = nil, nil // speeds from another job cannot be tested
		c.Timings, c.Cross = [len(results.Directions)]results.Timing{}, nil
		c.Plugin.SameAsBase = false
	}
	b.Run = run
	return nil
}

// Update accepts the head side of a check against this baseline, and leaves the
// file alone if no size or count changed. It returns the plugins that could not run here,
// whose stored sizes stay.
func (b *Baseline) Update(check *results.Run) (kept []string, _ error) {
	head := check.Side(results.Head)
	ran := head.LabelsWithResults()
	if len(ran) == 0 {
		return nil, errors.New("no cell has a result")
	}
	changed := b.Conflicted
	for _, c := range results.Compare(check.Side(results.Base), head) {
		cannotRun := c.New != nil && !ran[c.Key.Plugin]
		switch {
		case cannotRun && b.Conflicted:
			return nil, fmt.Errorf("%s cannot run here, and its sizes cannot be read through the merge conflict", c.Key.Plugin)
		case cannotRun && c.Outcome == results.Lost:
			keepStored(c)
			kept = append(kept, c.Key.Plugin)
		case c.Old == nil || c.Old.Key() != c.Key:
			changed = true
		case c.Outcome != results.Same && c.Outcome != results.Untested, recounted(c):
			changed = true
		}
	}
	slices.Sort(kept)
	kept = slices.Compact(kept)
	if !changed {
		return kept, nil
	}
	var text bytes.Buffer
	if err := head.Write(&text); err != nil {
		return nil, err
	}
	return kept, Replace(b.Path, text.Bytes())
}

// recounted reports whether a cell's instructions differ by more than two counts of the same code can.
func recounted(c *results.Change) bool {
	const noise = 0.0005
	for _, d := range results.Directions {
		before, after := float64(c.Old.Instructions(d)), float64(c.New.Instructions(d))
		if math.Abs(after-before) > noise*before || after > 0 && c.Old.Counts.Method != c.New.Counts.Method {
			return true
		}
	}
	return false
}

// HasCounts reports whether any cell has counts of instructions.
func (b *Baseline) HasCounts() bool {
	return slices.ContainsFunc(b.Cells, func(c *results.Cell) bool { return c.Instructions(results.Encode) > 0 })
}

// keepStored puts the stored cell in place of the new one, under the file's name of today.
func keepStored(c *results.Change) {
	today := c.New.File
	*c.New = *c.Old
	if today.Same(c.Old.File) {
		c.New.File = today
	}
}
