package schedule

import (
	"time"

	"github.com/entrobench/entrobench/harness/internal/measure"
	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/gate"
)

const (
	// After its cold call a process makes usualCalls more, or as many as fit in longestCalls.
	// It then meets a cost that only every tenth call pays.
	usualCalls   = 9
	longestCalls = 1500 * time.Millisecond
	// Its calls are cut into at least fewestSlices, so that one burst of noise leaves some that are quiet.
	fewestSlices = 3
	// startCost is about what a process takes outside the clock.
	startCost = 10 * time.Millisecond
	// shortestProcess is the least time under the clock, however small the budget.
	shortestProcess = 4 * time.Millisecond
	// While a slowdown is suspected or far from ruled out, a cell may take overtime times its budget, and extraPairs times its fewest pairs.
	overtime, extraPairs = 10, 4
)

// Gating is the Rule of a check. The base and head of each cell are timed against each other until the gate can decide.
type Gating struct {
	Rules *results.Rules
	// Budget is the usual time for a cell. MaxTime, if not 0, is the most.
	Budget, MaxTime time.Duration
	// Untimed leaves only the work that needs no clock.
	Untimed bool
	// Counts says to count instructions.
	Counts bool
	// OneCoder says that the sides are two versions of one coder, even if their names differ.
	OneCoder bool

	// linking is each batch's share of the time that new layouts take.
	linking time.Duration
}

// begin keeps all timed cells in one stage, so that a round of links serves them all.
func (r Gating) begin(batches []plan.Batch) (Rule, [][]plan.Batch) {
	if r.Untimed {
		return r, plan.Stages(batches)
	}
	const linkCost = 400 * time.Millisecond
	linked := map[*resolve.Plugin]bool{}
	for _, b := range batches {
		if b[0].Plugin.Relinkable {
			linked[b[0].Plugin] = true
		}
	}
	r.linking = time.Duration(len(linked)*gate.MinPairs(r.Rules)) * linkCost / time.Duration(max(len(batches), 1))
	return r, [][]plan.Batch{batches}
}

func (Gating) timesRoundTrips() bool { return false }

// cost is that of one side.
func (r Gating) cost(files int, roundTrip time.Duration) time.Duration {
	if r.Untimed {
		return 0
	}
	return r.linking + max(time.Duration(files)*r.Budget/2, time.Duration(gate.MinPairs(r.Rules))*roundTrip)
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
	// A slice should hold a few calls, of which the fastest shows whether it was quiet.
	count = max(int(total/max(turnLength, usualCalls*cold/fewestSlices)), min(calls, fewestSlices), 1)
	turn := measure.Turn{Length: total / time.Duration(count), Passes: max(1, (calls+count-1)/count)}
	// The first calls after a switch of process are slow, so they go untimed. In a long call that hardly shows.
	if cold < warmUp {
		turn.WarmUp = min(turn.Length/2, warmUp)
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
	cell := head.Cells()[0]
	tests := gate.Tests(r.Rules.For(cell.Key()), d, base.Cells()[0], cell)
	// Links take far longer than samples, and lie outside the budget.
	relinked := base.Plugin.Relinkable || head.Plugin.Relinkable
	suspect := gate.Suspect(tests)
	switch {
	case gate.Settled(tests):
		return true
	case !suspect && !gate.Vague(tests):
		return p.spent >= r.Budget
	case r.MaxTime > 0 || pairs < extraPairs*fewest:
		return false
	}
	return relinked || p.spent >= overtime*r.Budget
}
