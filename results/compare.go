package results

import (
	"cmp"
	"math"
	"slices"

	"golang.org/x/perf/benchmath"
)

// An Outcome is what became of a cell between two runs. Only sizes decide it.
type Outcome string

// The outcomes, worst first.
const (
	Lost      Outcome = "lost"         // had a result, and now has none
	Broken    Outcome = "failed"       // fails in the new run
	OtherData Outcome = "data changed" // the checksums differ, so nothing can be said
	Grew      Outcome = "grew"
	Shrank    Outcome = "shrank"
	Moved     Outcome = "changed" // an estimate, which has no better direction
	Untested  Outcome = "skipped" // has no result in the new run, and had none before
	Added     Outcome = "new"
	Same      Outcome = "same"
)

var outcomes = []Outcome{Lost, Broken, OtherData, Grew, Shrank, Moved, Untested, Added, Same}

// Fails reports whether the outcome fails a comparison.
func (o Outcome) Fails() bool { return slices.Index(outcomes, o) <= slices.Index(outcomes, Grew) }

// Fails reports whether any change fails a comparison.
func Fails(changes []*Change) bool {
	return slices.ContainsFunc(changes, func(c *Change) bool { return c.Outcome.Fails() })
}

// A Change is one cell in two runs. Old or New may be nil.
type Change struct {
	Key      Key
	Old, New *Cell
	Outcome  Outcome
	// Size is the relative change in bits, if both runs have the figure.
	Size *float64
	// Encode and Decode are only indicative: the runs were not interleaved.
	Encode, Decode *SpeedChange
}

// A SpeedChange compares the samples of two separate runs as benchstat would.
type SpeedChange struct {
	Old, New *Speed
	P        float64 // of the Mann-Whitney test
}

// Relative is the change in speed: positive is faster.
func (s *SpeedChange) Relative() float64 { return s.Old.Nanos/s.New.Nanos - 1 }

// Compare pairs the cells of two runs, worst change first.
func Compare(before, after *Run) []*Change {
	changes := pair(before.Cells, after.Cells, before.sweepsThreads() || after.sweepsThreads())
	for _, c := range changes {
		c.Outcome = c.judge()
	}
	slices.SortStableFunc(changes, func(a, b *Change) int {
		size := func(c *Change) float64 { return *cmp.Or(c.Size, new(0.0)) }
		return cmp.Or(slices.Index(outcomes, a.Outcome)-slices.Index(outcomes, b.Outcome), cmp.Compare(size(b), size(a)))
	})
	return changes
}

// pair matches cells by name and content, then by content, then by name. So a
// file that was renamed, or has swapped names with another, is still compared.
// Unless byThreads, cells pair whatever their threads.
func pair(before, after []*Cell, byThreads bool) (changes []*Change) {
	type identity struct {
		Key
		sha256 string
	}
	byName := func(c *Cell) identity {
		id := identity{Key: c.Key()}
		if !byThreads {
			id.Threads = 0
		}
		return id
	}
	byBoth := func(c *Cell) identity { return identity{byName(c).Key, c.File.SHA256} }
	byContent := func(c *Cell) identity {
		id := byBoth(c)
		if id.sha256 != "" { // a file that could not be read has only its name
			id.File = ""
		}
		return id
	}
	for _, c := range before {
		changes = append(changes, &Change{Key: c.Key(), Old: c})
	}
	unpaired := after
	for _, identify := range []func(*Cell) identity{byBoth, byContent, byName} {
		waiting := map[identity][]*Change{}
		for _, c := range changes {
			if c.New == nil {
				waiting[identify(c.Old)] = append(waiting[identify(c.Old)], c)
			}
		}
		var left []*Cell
		for _, c := range unpaired {
			matches := waiting[identify(c)]
			if len(matches) == 0 {
				left = append(left, c)
				continue
			}
			matches[0].Key, matches[0].New = c.Key(), c
			waiting[identify(c)] = matches[1:]
		}
		unpaired = left
	}
	for _, c := range unpaired {
		changes = append(changes, &Change{Key: c.Key(), New: c})
	}
	return changes
}

func (c *Change) judge() Outcome {
	had, has := c.Old != nil && c.Old.Status == OK, c.New != nil && c.New.Status == OK
	switch {
	case c.New != nil && c.New.Status == Failed:
		return Broken
	case had && !has || c.New == nil:
		return Lost
	case has && !had:
		return Added
	case !has && c.New.Plugin.Estimator && c.New.File.Bytes == 0:
		return Same // there is nothing to estimate
	case !has:
		return Untested
	case !c.Old.File.Same(c.New.File):
		return OtherData
	}
	c.Encode = compareSpeed(c.Old, c.New, Encode)
	c.Decode = compareSpeed(c.Old, c.New, Decode)
	before, _ := c.Old.Bits()
	after, _ := c.New.Bits()
	c.Size = ratio(after-before, math.Abs(before))
	switch {
	case c.New.Kind != Coded && math.Abs(after-before) <= 1e-9*math.Abs(before):
		// The last digits of a logarithm differ between CPUs.
	case c.New.Kind == Estimate:
		return Moved
	case after > before:
		return Grew
	case after < before:
		return Shrank
	}
	return Same
}

func compareSpeed(before, after *Cell, d Direction) *SpeedChange {
	change := &SpeedChange{Old: before.Speed(d), New: after.Speed(d)}
	if change.Old == nil || change.New == nil || before.Threads != after.Threads {
		return nil
	}
	change.P = benchmath.AssumeNothing.Compare(meanNanos(before.Samples(d)), meanNanos(after.Samples(d))).P
	return change
}
