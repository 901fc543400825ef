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
	var changes []*Change
	index := map[Key]*Change{}
	for _, c := range slices.Concat(before.Cells, after.Cells) {
		if index[c.Key()] == nil {
			index[c.Key()] = &Change{Key: c.Key()}
			changes = append(changes, index[c.Key()])
		}
	}
	for _, c := range before.Cells {
		index[c.Key()].Old = c
	}
	for _, c := range after.Cells {
		index[c.Key()].New = c
	}
	changes = joinRenamed(changes)
	for _, c := range changes {
		c.Outcome = c.judge()
	}
	slices.SortStableFunc(changes, func(a, b *Change) int {
		size := func(c *Change) float64 { return *cmp.Or(c.Size, new(0.0)) }
		return cmp.Or(slices.Index(outcomes, a.Outcome)-slices.Index(outcomes, b.Outcome), cmp.Compare(size(b), size(a)))
	})
	return changes
}

// joinRenamed pairs a cell that is gone with a new one of the same plugin, on the
// same bytes. Otherwise a renamed file would be lost, and its growth unseen.
func joinRenamed(changes []*Change) []*Change {
	byContent := func(c *Cell) Key {
		key := c.Key()
		key.File = c.File.SHA256
		return key
	}
	gone := map[Key][]*Change{}
	for _, c := range changes {
		if c.New == nil && c.Old.File.SHA256 != "" {
			gone[byContent(c.Old)] = append(gone[byContent(c.Old)], c)
		}
	}
	joined := map[*Change]bool{}
	for _, c := range changes {
		if c.Old != nil {
			continue
		}
		if same := gone[byContent(c.New)]; len(same) > 0 {
			c.Old, joined[same[0]] = same[0].Old, true
			gone[byContent(c.New)] = same[1:]
		}
	}
	return slices.DeleteFunc(changes, func(c *Change) bool { return joined[c] })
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
	c.Encode = compareSpeed(c.Old.Encode, c.New.Encode, c.New.File.Bytes)
	c.Decode = compareSpeed(c.Old.Decode, c.New.Decode, c.New.File.Bytes)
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

func compareSpeed(before, after []Sample, bytes int64) *SpeedChange {
	if len(before) == 0 || len(after) == 0 {
		return nil
	}
	return &SpeedChange{
		Old: NewSpeed(before, bytes), New: NewSpeed(after, bytes),
		P: benchmath.AssumeNothing.Compare(meanNanos(before), meanNanos(after)).P,
	}
}
