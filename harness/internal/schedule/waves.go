package schedule

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/entrobench/entrobench/harness/internal/measure"
	"github.com/entrobench/entrobench/harness/internal/series"
	"github.com/entrobench/entrobench/results"
)

const (
	// mostAlive keeps the processes of a wave within a container's usual limit on threads.
	mostAlive = 64
	// A timer holds its input, its output, and a runtime of about runtimeBytes.
	buffersPerInputByte, runtimeBytes = 3, 16 << 20
)

// An entry is a job in a run, with its timings by direction.
type entry struct {
	*measure.Job
	timings [len(results.Directions)]*timing
	// fault is why it cannot be timed.
	fault error
}

// A timing is one direction of an entry.
type timing struct {
	series.Series
	entry     *entry
	direction results.Direction
	// pass is the best guess at a warm pass, or 0 before the first process.
	pass time.Duration
	cacheTest
	// coldWillDo says that further processes need no warm passes.
	coldWillDo bool

	// timer is the live process, or nil. It has spent that time, which is the share used of its own.
	timer measure.Timer
	spent time.Duration
	used  float64
}

func newEntry(j *measure.Job) *entry {
	e := &entry{Job: j}
	for _, d := range results.Directions {
		t := &timing{entry: e, direction: d}
		if first := j.First[d]; first != nil {
			t.Processes = []*series.Process{first}
			t.pass = first.Cold.Pass()
			t.coldWillDo = true
		}
		e.timings[d] = t
	}
	return e
}

func (r Ranking) done(s *Scheduler, t *timing) bool {
	return t.pass > 0 && (len(t.Processes) >= r.processes(t) || r.late(s, t.pass))
}

// time runs waves until every job has its processes.
func (r Ranking) time(ctx context.Context, s *Scheduler, jobs []*measure.Job) (unfinished []*measure.Job, err error) {
	var open []*entry
	for _, j := range jobs {
		open = append(open, newEntry(j))
	}
	for err == nil && len(open) > 0 {
		r.wave(ctx, s, open)
		if err = ctx.Err(); err == nil {
			open, err = r.settle(s, open)
		}
	}
	for _, e := range open {
		if e.fault != nil && !errors.Is(e.fault, ctx.Err()) {
			e.Fail(e.fault) // it failed before the interruption
		} else {
			r.record(s, e)
		}
		unfinished = append(unfinished, e.Job)
	}
	return unfinished, err
}

// settle finishes the entries that are done or have failed, and returns the rest.
func (r Ranking) settle(s *Scheduler, entries []*entry) (open []*entry, _ error) {
	for _, e := range entries {
		files := len(e.Cells())
		switch {
		case e.fault != nil && files > 1:
			// The halves are timed apart, to find which file the rotation failed on.
			for _, half := range e.Split((files + 1) / 2) {
				open = append(open, newEntry(half))
			}
			continue
		case e.fault != nil:
			e.Fail(e.fault)
		case r.done(s, e.timings[results.Encode]) && r.done(s, e.timings[results.Decode]):
			r.record(s, e)
		default:
			open = append(open, e)
			continue
		}
		if err := s.finish(e.Job); err != nil {
			return nil, err
		}
	}
	return open, nil
}

// record gives the cells their speeds, in both directions or in neither.
func (r Ranking) record(s *Scheduler, e *entry) {
	if slices.ContainsFunc(e.timings[:], func(t *timing) bool { return len(t.Processes) == 0 }) {
		return
	}
	for _, t := range e.timings {
		t.Record(e.Cells(), t.direction, s.Sampler.QuietLimit(), r.samples())
	}
}

// wave starts a process for as many timings as fit, and lets them take turns until each has had its time.
// The next turn goes to the one that is furthest behind, so that all of them span the whole wave.
func (r Ranking) wave(ctx context.Context, s *Scheduler, entries []*entry) {
	var alive []*timing
	free, largest := s.Memory, int64(0)
	for _, t := range r.waiting(s, entries) {
		// A coder whose peak is not known may well be like the largest so far.
		need := t.entry.memory(largest)
		if t.entry.fault != nil || r.done(s, t) || len(alive) > 0 && (need > free || len(alive) == mostAlive) {
			continue
		}
		if t.entry.fault = r.start(ctx, s, t); t.entry.fault == nil {
			alive = append(alive, t)
			held := t.timer.Resident()
			largest = max(largest, held)
			free -= max(t.entry.memory(0), held)
		}
	}
	for len(alive) > 0 {
		t := slices.MinFunc(alive, r.furtherBehind)
		if r.late(s, t.pass) {
			t.used = 1
		}
		if t.used < 1 {
			r.takeTurn(ctx, s, t)
		}
		if t.used >= 1 {
			t.end(ctx)
			alive = slices.DeleteFunc(alive, func(o *timing) bool { return o == t })
		}
	}
}

// furtherBehind goes by the time spent under a deadline, so that slow turns cannot crowd out all the quick ones.
func (r Ranking) furtherBehind(a, b *timing) int {
	if r.Deadline.IsZero() {
		return cmp.Compare(a.used, b.used)
	}
	return cmp.Compare(a.spent, b.spent)
}

// memory guesses what a process of the entry will hold. If its peak is not known, that is at least unknown.
func (e *entry) memory(unknown int64) int64 {
	// Warm passes may take more than the first did.
	coder := cmp.Or(2*e.Peak, max(bytesPerInputByte*e.Bytes(), unknown))
	return buffersPerInputByte*e.Bytes() + runtimeBytes + coder
}

// waiting returns the timings that need a process, in an order of chance. Those with the fewest have first claim.
func (r Ranking) waiting(s *Scheduler, entries []*entry) (waiting []*timing) {
	for _, e := range entries {
		waiting = append(waiting, e.timings[:]...)
	}
	waiting = slices.DeleteFunc(waiting, func(t *timing) bool { return r.done(s, t) })
	s.Rand.Shuffle(len(waiting), func(i, j int) { waiting[i], waiting[j] = waiting[j], waiting[i] })
	slices.SortStableFunc(waiting, func(a, b *timing) int { return len(a.Processes) - len(b.Processes) })
	return waiting
}

func (r Ranking) start(ctx context.Context, s *Scheduler, t *timing) error {
	s.Status(t.entry.String())
	timer, err := s.Sampler.StartTimer(ctx, t.entry.Job, t.direction, 0)
	if err != nil {
		return err
	}
	if err := timer.Cold(ctx); err != nil {
		timer.Close()
		return err
	}
	p := timer.Process()
	t.timer, t.spent = timer, p.Cold.Pass()
	t.Processes = append(t.Processes, p)
	t.pass = cmp.Or(t.pass, max(p.Cold.Pass(), 1))
	t.used = r.used(t, s.Sampler.QuietLimit())
	return nil
}

func (r Ranking) takeTurn(ctx context.Context, s *Scheduler, t *timing) {
	start := s.Now()
	if t.entry.fault == nil {
		t.entry.fault = t.timer.Turn(ctx, r.turn(t, s.Rand))
	}
	if t.entry.fault != nil {
		t.used = 1
		return
	}
	t.spent += s.Now().Sub(start)
	p := t.timer.Process()
	if t.finds(ctx, s.Sampler, t.entry.Job, t.direction, p) {
		t.Cached, t.coldWillDo = true, true
		t.pass = p.Cold.Pass()
	} else if len(t.Processes) == 1 {
		t.pass = min(t.pass, p.Warm[len(p.Warm)-1].FastestPass())
	}
	t.used = r.used(t, s.Sampler.QuietLimit())
}

// end closes the live process, whose turns count only if its last outputs were right.
func (t *timing) end(ctx context.Context) {
	if t.entry.fault == nil {
		t.entry.fault = t.timer.Finish(ctx)
	}
	if t.entry.fault != nil {
		t.Processes = t.Processes[:len(t.Processes)-1]
	} else if warmIsNoFaster(t.timer.Process()) {
		t.coldWillDo = true
	}
	t.timer.Close()
	t.timer = nil
}
