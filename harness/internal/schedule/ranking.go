package schedule

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/entrobench/entrobench/harness/internal/measure"
	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/harness/internal/quiet"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/harness/internal/series"
)

const (
	// narrowEnough is the margin at which a timing stops early.
	narrowEnough = 0.015
	// A slow job gets the time of slowPasses, up to slowAllowance times the usual.
	slowPasses, slowAllowance = 16, 4
	// A job gets usualProcesses if each can make passesPerProcess. A second one shows the luck of the first.
	usualProcesses, passesPerProcess = 2, 5
	// A timing that has had under fewTurns, and under wantedQuiet quiet ones, may take
	// busyAllowance times as long. A turn of mediumPass or more is too long to wait for a quiet one.
	fewTurns, wantedQuiet, busyAllowance = 16, 4, 1.6
	// usualSamples is the fewest for which benchstat gives an interval.
	usualSamples = 6
	// mostShortcut bounds how much less time a job gets for being one of many in a total.
	mostShortcut = 3
)

// The lengths of turns. After a switch of process, the caches and the branch predictor need about warmUp
// to recover. Up to shortPass that is left untimed. Up to mediumPass it is spread over two passes.
const (
	warmUp     = 1500 * time.Microsecond
	turnLength = 4 * time.Millisecond
	shortPass  = 10 * time.Millisecond
	mediumPass = 40 * time.Millisecond
	// From loneCall on, a plugin times each call by itself, so the length of a turn follows from its passes.
	loneCall = 50 * time.Microsecond
	// mostTurns in a process bounds the host's memory, however much time there is.
	mostTurns = 200
)

// Ranking is the Rule of a run. Processes stay alive and take many short turns, until
// the quiet ones give a narrow interval or the time is up.
type Ranking struct {
	// Time is the most that a job takes, half in each direction, unless its passes are slow.
	Time time.Duration
	// Samples, if not 0, is the number of processes in each direction, which then use all of Time.
	Samples int

	// Deadline, if set, is when timings make do with what they have, which is at least a cold pass.
	Deadline time.Time

	// shortcut divides the time of a job and multiplies its margin, since errors average out in a total.
	shortcut float64
}

func (r Ranking) begin(batches []plan.Batch) (Rule, [][]plan.Batch) {
	perPlugin := map[*resolve.Plugin]float64{}
	r.shortcut = 1
	for _, b := range batches {
		perPlugin[b[0].Plugin]++
		if r.Samples == 0 {
			r.shortcut = max(r.shortcut, min(math.Sqrt(perPlugin[b[0].Plugin]), mostShortcut))
		}
	}
	return r, plan.Stages(batches)
}

// late reports whether the deadline leaves no room for a turn with such passes, and for the end of its process.
func (r Ranking) late(s *Scheduler, pass time.Duration) bool {
	const passes = 3
	return !r.Deadline.IsZero() && s.Now().Add(passes*pass).After(r.Deadline)
}

func (Ranking) timesRoundTrips() bool { return true }

func (r Ranking) cost(_ int, roundTrip time.Duration) time.Duration {
	// A round trip has two starts, and most of the rest is the slower direction.
	slower := max(roundTrip-4*startCost, 0) * 3 / 4
	switch {
	case r.Samples > 0:
		return time.Duration(r.Samples)*roundTrip*3/2 + r.Time
	case slower >= measure.SlowPass:
		return r.budget(slower / 8)
	}
	return roundTrip + r.budget(slower) + r.budget(slower/8)
}

// budget is the time for one direction of a job whose pass takes that long.
func (r Ranking) budget(pass time.Duration) time.Duration {
	usual := r.Time / 2
	if r.Samples > 0 {
		return max(usual, time.Microsecond)
	}
	budget := min(max(slowPasses*pass, usual), slowAllowance*usual)
	return max(time.Duration(float64(budget)/r.shortcut), time.Microsecond)
}

// processes returns the number that a timing should have.
func (r Ranking) processes(t *timing) int {
	switch {
	case r.Samples > 0:
		return r.Samples
	case t.coldWillDo:
		return min(max(int(r.budget(t.pass)/t.pass), 1), usualSamples)
	case r.shortcut == mostShortcut:
		return 1 // it is a small part of a total, which has many
	}
	worthAStart := max(passesPerProcess*t.pass, 3*startCost)
	return min(max(int(r.budget(t.pass)/worthAStart), 1), usualProcesses)
}

func (r Ranking) samples() int {
	if r.Samples > 0 {
		return r.Samples
	}
	return usualSamples
}

// used returns the share of its time that a timing's live process has had. From 1 on, it gets no more turns.
func (r Ranking) used(t *timing, limit quiet.Reading) float64 {
	p, processes := t.timer.Process(), r.processes(t)
	if t.coldWillDo || p.Cold.Pass() >= measure.LongPass {
		return 1
	}
	fewest := r.fewestTurns(t)
	used := float64(t.spent) / float64(r.budget(t.pass)/time.Duration(processes))
	if len(p.Warm) < fewest {
		return min(used, float64(len(p.Warm))/float64(fewest))
	}
	// An early process leaves part of the work to those after it.
	margin := narrowEnough * r.shortcut * math.Sqrt(float64(processes)/float64(len(t.Processes)))
	isLast := len(t.Processes) == processes
	switch {
	case r.Samples > 0:
		return used
	case t.Narrow(limit, margin):
		return 1
	case isLast && t.pass < mediumPass && len(t.Turns()) < fewTurns && t.QuietTurns(limit) < wantedQuiet:
		return used / busyAllowance
	}
	return used
}

// fewestTurns is what a process takes however little time it has.
func (r Ranking) fewestTurns(t *timing) int {
	switch {
	case r.Samples > 0 || t.pass >= measure.SlowPass:
		return 1
	case t.pass >= series.SettledPass && (r.shortcut > 1 || r.processes(t) > 1):
		return 2
	case t.pass >= series.SettledPass:
		return 3 // the fewest that have an interval
	case r.shortcut == mostShortcut:
		return 1 + usualSamples/2
	}
	return 1 + usualSamples/r.processes(t)
}

// turn varies in length, so that a cost which comes every few calls cannot always fall in the warm-up.
func (r Ranking) turn(t *timing, chance *rand.Rand) measure.Turn {
	share := r.budget(t.pass) / time.Duration(r.processes(t))
	length := max(min(turnLength, share/2), share/mostTurns)
	turn := measure.Turn{Length: length/2 + time.Duration(chance.Int64N(int64(length)+1)), Passes: 1}
	if t.pass < shortPass {
		turn.WarmUp = min(warmUp, length)
		turn.Passes += chance.IntN(2)
	}
	// The fastest of several calls tells noise from the coder's own costs.
	if t.pass < mediumPass && share >= slowPasses/2*t.pass && r.shortcut < mostShortcut {
		turn.Passes++
	}
	if warm := t.timer.Process().Warm; len(warm) > 0 && t.pass >= loneCall*time.Duration(len(warm[0].Files)) {
		return inPasses(turn, max(warm[0].Pass(), t.pass))
	}
	return turn
}

// inPasses turns times into counts. A stretch that ends by the clock tends to end
// on a slow call, so the warm-up would get more or less than its share of those.
func inPasses(turn measure.Turn, pass time.Duration) measure.Turn {
	filling := func(length time.Duration) int { return int((length + pass - 1) / pass) }
	turn.WarmUpPasses = filling(turn.WarmUp)
	turn.Passes = max(turn.Passes, filling(turn.Length))
	turn.Length = 0
	return turn
}
