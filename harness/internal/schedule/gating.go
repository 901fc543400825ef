package schedule

import (
	"time"

	"github.com/entrobench/entrobench/harness/internal/measure"
	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/gate"
)

const (
	// A process makes usualCalls calls, to meet costs that only some calls pay, or as many as fit in longestCalls.
	usualCalls   = 10
	longestCalls = 1500 * time.Millisecond
	// sliceTime outlasts the slow calls after a switch of process.
	sliceTime = 10 * time.Millisecond
	// startCost is about what a process takes outside the clock.
	startCost = 10 * time.Millisecond
	// shortestProcess is the least time under the clock, however small the budget.
	shortestProcess = 2 * time.Millisecond
	// While a slowdown is suspected, a cell may take overtime times its budget, and extraPairs times its fewest pairs.
	overtime, extraPairs = 10, 4
)

// Gating is the Rule of a check. The base and head of each cell are timed against each other until the gate can decide.
type Gating struct {
	Rules *results.Rules
	// Budget is the usual time for a cell. MaxTime, if not 0, is the most.
	Budget, MaxTime time.Duration
}

// stages keeps all cells in one, so that a round of links serves them all.
func (Gating) stages(batches []plan.Batch) [][]plan.Batch { return [][]plan.Batch{batches} }

func (Gating) relinks() bool { return true }

// groups times each file alone, since each has a verdict of its own. A group holds the base and then the head.
func (Gating) groups(jobs []*measure.Job) (groups []*group, untimed []*measure.Job) {
	var keys []results.Key
	sides := map[results.Key]map[results.Side]*measure.Job{}
	for _, batch := range jobs {
		for _, j := range batch.Split() {
			key := j.Cells()[0].Key()
			key.Side = ""
			if sides[key] == nil {
				sides[key] = map[results.Side]*measure.Job{}
				keys = append(keys, key)
			}
			sides[key][j.Plugin.Side] = j
		}
	}
	for _, key := range keys {
		base, head := sides[key][results.Base], sides[key][results.Head]
		switch {
		case base == nil:
			untimed = append(untimed, head)
		case head == nil:
			untimed = append(untimed, base)
		default:
			groups = append(groups, newGroup(base, head))
		}
	}
	return groups, untimed
}

// processTime is what one process may spend under the clock.
func (r Gating) processTime() time.Duration {
	// The budget should hold 1.5 times the fewest pairs. A pair is four processes: two sides, in two directions.
	processes := 4 * gate.MinPairs(r.Rules) * 3 / 2
	running := r.Budget/time.Duration(processes) - startCost
	// A warm-up adds a quarter to each slice.
	return max(running*4/5, shortestProcess)
}

func (r Gating) turns(_ *group, _ results.Direction, cold time.Duration) turns {
	total := r.processTime()
	calls := min(int(longestCalls/max(cold, time.Nanosecond)), usualCalls)
	// A slice should hold a few calls, and a process should have two slices if it makes two calls.
	slice := max(sliceTime, usualCalls*cold/4)
	count := max(int(total/slice), min(calls, 2), 1)
	if total < sliceTime {
		count = 1 // shorter slices would never see a warm call
	}
	passes := max(1, (calls+count-1)/count)
	return turns{count: count, length: total / time.Duration(count), passes: passes}
}

// enough may stop whenever it likes, since the gate's intervals hold however often they are looked at.
func (r Gating) enough(g *group, d results.Direction) bool {
	pairs, fewest := g.samples(d), gate.MinPairs(r.Rules)
	if r.MaxTime > 0 && g.spent >= r.MaxTime {
		return true
	}
	if pairs < fewest {
		return false
	}
	base, head := g.jobs[0], g.jobs[1]
	tests := gate.Tests(r.Rules, d, base.Cells()[0], head.Cells()[0])
	switch {
	case gate.Settled(tests):
		return true
	case !gate.Suspect(tests):
		return g.spent >= r.Budget
	case r.MaxTime > 0 || pairs < extraPairs*fewest:
		return false
	}
	// Links take far longer than samples, and lie outside the budget.
	relinked := base.Plugin.Relinkable || head.Plugin.Relinkable
	return relinked || g.spent >= overtime*r.Budget
}
