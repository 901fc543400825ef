package schedule

import (
	"time"

	"github.com/entrobench/entrobench/harness/internal/measure"
	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/results"
)

const (
	// usualSamples is a little over the six that an interval needs.
	usualSamples = 8
	// A slow job gets the samples that fit in slowAllowance times Ranking.Time, and at least fewestSamples.
	slowAllowance, fewestSamples = 20, 3
	// onePass is the time from which one sample has to do.
	onePass = 5 * time.Second
)

// Ranking is the Rule of a run. Each job is timed by itself, for a number of samples that its first one sets.
type Ranking struct {
	// Time is what a cell may spend under the clock.
	Time time.Duration
	// Samples, if not 0, is the number to take in each direction.
	Samples int
}

func (Ranking) stages(batches []plan.Batch) [][]plan.Batch { return plan.Stages(batches) }

func (Ranking) relinks() bool { return false }

func (Ranking) groups(jobs []*measure.Job) (groups []*group, _ []*measure.Job) {
	for _, j := range jobs {
		groups = append(groups, newGroup(j))
	}
	return groups, nil
}

func (r Ranking) turns(g *group, d results.Direction, _ time.Duration) turns {
	// A batch gets the time of two cells: more would only repeat the same passes.
	cells := min(len(g.jobs[0].Cells()), 2)
	samples := len(results.Directions) * r.wanted(g, d)
	return turns{count: 1, length: r.Time * time.Duration(cells) / time.Duration(samples), passes: 1}
}

func (r Ranking) enough(g *group, d results.Direction) bool { return g.samples(d) >= r.wanted(g, d) }

func (r Ranking) wanted(g *group, d results.Direction) int {
	pass := g.byDirection[d].firstCold
	switch {
	case r.Samples > 0:
		return r.Samples
	case pass >= onePass:
		return 1
	}
	cost := max(2*pass, time.Nanosecond) // a cold pass and a warm one
	affordable := int(slowAllowance * r.Time / cost)
	return min(max(affordable, fewestSamples), usualSamples)
}
