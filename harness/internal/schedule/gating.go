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

// begin keeps all cells in one stage, so that a round of links serves them all.
func (r Gating) begin(batches []plan.Batch) (Rule, [][]plan.Batch) { return r, [][]plan.Batch{batches} }

func (Gating) timesRoundTrips() bool { return false }

// cost is that of one side.
func (r Gating) cost(files int, roundTrip time.Duration) time.Duration {
	return max(time.Duration(files)*r.Budget/2, time.Duration(gate.MinPairs(r.Rules))*roundTrip)
}

// processTime is what one process may spend under the clock.
func (r Gating) processTime() time.Duration {
	// The budget should hold 1.5 times the fewest pairs. A pair is four processes: two sides, in two directions.
	processes := 4 * gate.MinPairs(r.Rules) * 3 / 2
	running := r.Budget/time.Duration(processes) - startCost
	// A warm-up adds a quarter to each slice.
	return max(running*4/5, shortestProcess)
}

// turns says how to time each process of a pair whose cold pass took that long.
func (r Gating) turns(cold time.Duration, coldOnly bool) (_ measure.Turn, count int) {
	if coldOnly || cold >= measure.LongPass {
		return measure.Turn{}, 0
	}
	total := r.processTime()
	calls := min(int(longestCalls/max(cold, time.Nanosecond)), usualCalls)
	// A slice should hold a few calls, and a process should have two slices if it makes two calls.
	slice := max(sliceTime, usualCalls*cold/4)
	count = max(int(total/slice), min(calls, 2), 1)
	if total < sliceTime {
		count = 1 // shorter slices would never see a warm call
	}
	turn := measure.Turn{Length: total / time.Duration(count), Passes: max(1, (calls+count-1)/count)}
	// The first calls after a switch of process are slow, so they go untimed. In a long call that hardly shows.
	if cold < turn.Length {
		turn.WarmUp = turn.Length / 4
	}
	return turn, count
}

// enough may stop whenever it likes, since the gate's intervals hold however often they are looked at.
func (r Gating) enough(p *pair, d results.Direction) bool {
	pairs, fewest := p.samples(d), gate.MinPairs(r.Rules)
	if r.MaxTime > 0 && p.spent >= r.MaxTime {
		return true
	}
	if pairs < fewest {
		return false
	}
	base, head := p.jobs[0], p.jobs[1]
	tests := gate.Tests(r.Rules, d, base.Cells()[0], head.Cells()[0])
	switch {
	case gate.Settled(tests):
		return true
	case !gate.Suspect(tests):
		return p.spent >= r.Budget
	case r.MaxTime > 0 || pairs < extraPairs*fewest:
		return false
	}
	// Links take far longer than samples, and lie outside the budget.
	relinked := base.Plugin.Relinkable || head.Plugin.Relinkable
	return relinked || p.spent >= overtime*r.Budget
}
