package harness

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

const (
	// A process makes this many calls, to meet costs that only some calls pay,
	// or as many as fit in longestCalls.
	fewestCalls  = 10
	longestCalls = 1500 * time.Millisecond
	// sliceTime outlasts the slow calls after a switch of process.
	sliceTime = 10 * time.Millisecond
	// startCost is about what a process takes outside the clock.
	startCost = 10 * time.Millisecond
	// A suspect cell may take this many times its budget or its fewest pairs, whichever is longer.
	overtime, extraPairs = 10, 4
)

// A duel is one cell on both sides of a check.
type duel struct {
	sides [2]*job // base and head, each with one task
	spent time.Duration
	// settled and coldServes are by direction.
	settled, coldServes [2]bool
	// relinked says that a side gets a new link layout for each round, which takes long.
	relinked bool
}

// Check measures pairs whose plugins have sides. Cells of one name on both
// sides are timed against each other until the gate has its verdict.
func (h *Host) Check(ctx context.Context, pairs []Pair, gate *results.Gate, emit func(*results.Cell) error) error {
	timed, err := h.sizeAll(ctx, h.batch(pairs), emit)
	var all []*duel
	byKey := map[results.Key]*duel{}
	for _, batch := range timed {
		for _, j := range batch.alone() {
			key := j.tasks[0].Key()
			if key.Side = ""; byKey[key] == nil {
				byKey[key] = &duel{}
				all = append(all, byKey[key])
			}
			d := byKey[key]
			d.sides[slices.Index([]results.Side{results.Base, results.Head}, j.plugin.Side)] = j
			d.relinked = d.relinked || j.plugin.exe.source != nil
		}
	}
	// Round by round, so that a burst of load costs each cell one pair, and one layout serves all cells.
	for round := 1; err == nil && len(all) > 0; round++ {
		if all, err = emitFinished(all, emit); err == nil {
			h.progress.Status(fmt.Sprint("round ", round))
			err = h.round(ctx, all, gate)
		}
	}
	if err == nil && len(timed) > 0 {
		err = h.sourcesUnchanged(ctx)
	}
	if ctx.Err() != nil {
		for _, d := range all {
			err = cmp.Or(keepInterrupted(d.jobs(), emit), err)
		}
	}
	return err
}

func (d *duel) jobs() []*job {
	return slices.DeleteFunc(slices.Clone(d.sides[:]), func(j *job) bool { return j == nil })
}

func emitFinished(all []*duel, emit func(*results.Cell) error) (open []*duel, err error) {
	for _, d := range all {
		if len(d.jobs()) == 2 && d.settled != [2]bool{true, true} {
			open = append(open, d)
			continue
		}
		for _, j := range d.jobs() {
			if err := j.tasks[0].finish(emit); err != nil {
				return nil, err
			}
		}
	}
	return open, nil
}

// round takes one more pair of samples wherever one is needed.
func (h *Host) round(ctx context.Context, open []*duel, gate *results.Gate) error {
	var executables []*Executable
	for _, d := range open {
		executables = append(executables, d.sides[0].plugin.exe, d.sides[1].plugin.exe)
	}
	layouts, err := h.relink(ctx, executables)
	defer layouts.remove()
	if err != nil {
		return err
	}
	// The budget is to hold half as many pairs again as the fewest, warm-ups included.
	perProcess := max((h.Suite.Budget/time.Duration(6*gate.MinPairs())-startCost)*4/5, 2*time.Millisecond)
	for _, d := range open {
		start := time.Now()
		for _, direction := range directions {
			if d.settled[direction] {
				continue
			}
			atFault, err := h.samplePair(ctx, d, layouts, direction, perProcess)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil {
				atFault.tasks[0].end(err)
				d.settled = [2]bool{true, true}
			}
		}
		d.spent += time.Since(start)
		for _, direction := range directions {
			d.settled[direction] = d.settled[direction] || h.enough(d, direction, gate)
		}
	}
	return nil
}

// enough is the stopping rule. The gate's intervals hold whatever it does.
func (h *Host) enough(d *duel, direction wire.Direction, gate *results.Gate) bool {
	base, head := *d.sides[0].tasks[0].samples(direction), *d.sides[1].tasks[0].samples(direction)
	tests, pairs, fewest := gate.Tests(direction.Verb(), base, head), len(head), gate.MinPairs()
	switch {
	case h.Suite.MaxTime > 0 && d.spent >= h.Suite.MaxTime:
		return true
	case pairs < fewest:
		return false
	case results.Settled(tests):
		return true
	case results.Suspect(tests):
		return h.Suite.MaxTime == 0 && pairs >= extraPairs*fewest && (d.relinked || d.spent >= overtime*h.Suite.Budget)
	}
	return d.spent >= h.Suite.Budget
}

// samplePair times a fresh process of each side on one core, in alternating
// slices. The order ABBA would favour B, whose second slice finds the branch
// predictor still trained. A coin says which side starts, so that equal code
// gives differences that are symmetric about 0.
func (h *Host) samplePair(ctx context.Context, d *duel, layouts layouts, direction wire.Direction, perProcess time.Duration) (atFault *job, err error) {
	var timers []*timer
	cpu := h.launcher.PickCPU()
	for _, side := range rand.Perm(2) {
		j := d.sides[side]
		t, err := h.startTimer(ctx, j, layouts.of(j.plugin.exe), direction, cpu)
		if err != nil {
			return j, err
		}
		defer t.proc.Close()
		t.proc.Pause()
		timers = append(timers, t)
	}
	a, b := timers[0], timers[1]
	pass := min(a.coldPass(), b.coldPass())
	calls := min(int(longestCalls/(pass+1)), fewestCalls)
	turns := max(int(perProcess/max(sliceTime, fewestCalls*pass/4)), min(calls, 2), 1)
	switch {
	case d.coldServes[direction] || pass >= longPass:
		turns = 0
	case perProcess < sliceTime:
		turns = 1 // shorter slices would never see a warm call
	}
	for _, t := range slices.Repeat(timers, turns) {
		err := t.takeTurn(func() error { return t.slice(ctx, perProcess/time.Duration(turns), max(1, (calls+turns-1)/turns)) })
		if err != nil {
			return t.job, err
		}
	}
	d.coldServes[direction] = d.coldServes[direction] || a.coldServes() && b.coldServes()
	if aCaches, bCaches := a.fromCache(ctx), b.fromCache(ctx); aCaches || bCaches {
		d.coldServes[direction], a.slices, b.slices = true, nil, nil
	}
	for _, t := range timers {
		if err := t.takeTurn(func() error { return t.finish(ctx) }); err != nil {
			return t.job, err
		}
	}
	return nil, nil
}

// takeTurn lets a side run only for its own work. Otherwise what it does in the
// background would slow the other side, and so pass for an improvement.
func (t *timer) takeTurn(work func() error) error {
	t.proc.Resume()
	defer t.proc.Pause()
	return work()
}
