package schedule

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/entrobench/entrobench/harness/internal/measure"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/harness/internal/series"
	"github.com/entrobench/entrobench/results"
)

// A pair is the base and the head of a cell, whose n-th samples are taken together.
type pair struct {
	// jobs holds the base and then the head.
	jobs [2]*measure.Job
	// spent is the time that its samples have taken.
	spent       time.Duration
	byDirection [len(results.Directions)]progress
}

// progress is how far a pair has come in one direction.
type progress struct {
	settled bool
	// coldOnly says that cold passes are the samples: warm ones proved no faster, or came from a cache.
	coldOnly   bool
	cacheTests [2]cacheTest
}

func (p *pair) settled() bool {
	return p.byDirection[results.Encode].settled && p.byDirection[results.Decode].settled
}

// samples counts those that each side has in a direction.
func (p *pair) samples(d results.Direction) int { return len(p.jobs[0].Cells()[0].Samples(d)) }

// A fault is a job's failure under the clock.
type fault struct {
	job *measure.Job
	err error
}

// time runs rounds until every pair has its samples. Each round has its own link layouts.
func (r Gating) time(ctx context.Context, s *Scheduler, jobs []*measure.Job) (unfinished []*measure.Job, _ error) {
	if err := r.measureExactly(ctx, s, jobs); err != nil {
		return jobs, err
	}
	if r.Untimed {
		return nil, s.finish(jobs...)
	}
	open, untimed := pairUp(jobs)
	err := s.finish(untimed...)
	for err == nil && len(open) > 0 {
		var plugins []*resolve.Plugin
		for _, p := range open {
			plugins = append(plugins, p.jobs[0].Plugin, p.jobs[1].Plugin)
		}
		const reserved = 1 // a seed of 0 means no shuffling
		if err = s.Sampler.Relink(ctx, plugins, reserved+s.Rand.Int32N(1<<30)); err == nil {
			open, err = r.round(ctx, s, open)
		}
	}
	for _, p := range open {
		unfinished = append(unfinished, p.jobs[:]...)
	}
	return unfinished, err
}

// pairUp times each file alone, since each has a verdict of its own. It leaves out sides that are alone or the same.
func pairUp(jobs []*measure.Job) (pairs []*pair, untimed []*measure.Job) {
	var keys []results.Key
	sides := map[results.Key]map[results.Side]*measure.Job{}
	for _, batch := range jobs {
		for _, j := range batch.Split(1) {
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
		case head.Plugin.SameAsBase:
			untimed = append(untimed, base, head)
		default:
			pairs = append(pairs, &pair{jobs: [2]*measure.Job{base, head}})
		}
	}
	return pairs, untimed
}

// round takes one more sample wherever one is needed, and returns the pairs that are still open.
func (r Gating) round(ctx context.Context, s *Scheduler, pairs []*pair) (open []*pair, _ error) {
	for i, p := range pairs {
		s.Status(p.jobs[0].String())
		fault := r.sampleBothWays(ctx, s, p)
		switch {
		case ctx.Err() != nil:
			return append(open, pairs[i:]...), ctx.Err()
		case fault != nil:
			fault.job.Fail(fault.err)
		case !p.settled():
			open = append(open, p)
			continue
		}
		if err := s.finish(p.jobs[:]...); err != nil {
			return nil, err
		}
	}
	return open, nil
}

func (r Gating) sampleBothWays(ctx context.Context, s *Scheduler, p *pair) *fault {
	start := s.Now()
	for _, d := range results.Directions {
		if p.byDirection[d].settled {
			continue
		}
		if f := r.sample(ctx, s, p, d); f != nil {
			return f
		}
	}
	p.spent += s.Now().Sub(start)
	for _, d := range results.Directions {
		p.byDirection[d].settled = p.byDirection[d].settled || r.enough(p, d)
	}
	return nil
}

// sample times a fresh process of each side, in alternating turns. The order ABBA
// would favour B, whose second turn finds the branch predictor still trained. Chance
// says which side starts, so that equal code gives differences that are symmetric about 0.
func (r Gating) sample(ctx context.Context, s *Scheduler, p *pair, d results.Direction) *fault {
	order := s.Rand.Perm(len(p.jobs))
	timers, failed := startBoth(ctx, s, p, d, order)
	if failed != nil {
		return failed
	}
	defer closeBoth(timers)
	measured := [2]*series.Process{timers[0].Process(), timers[1].Process()}
	state := &p.byDirection[d]
	turn, count := r.turns(min(measured[0].Cold.Pass(), measured[1].Cold.Pass()), state.coldOnly)
	for range count {
		for _, side := range order {
			if err := timers[side].Turn(ctx, turn); err != nil {
				return &fault{p.jobs[side], err}
			}
		}
	}
	cached := false
	for _, side := range order {
		cached = state.cacheTests[side].finds(ctx, s.Sampler, p.jobs[side], d, measured[side]) || cached
		if err := timers[side].Finish(ctx); err != nil {
			return &fault{p.jobs[side], err}
		}
	}
	state.coldOnly = state.coldOnly || cached || warmIsNoFaster(measured[0]) && warmIsNoFaster(measured[1])
	for side, m := range measured {
		turns := []*series.Turn{m.Cold}
		if !cached && len(m.Warm) > 0 {
			turns = m.QuietTurns(s.Sampler.QuietLimit(), usualCalls)
		}
		m.AddSample(p.jobs[side].Cells(), d, turns)
	}
	return nil
}

// startBoth starts the sides at once, since that is much of a sample's time, and then times their cold passes in order.
func startBoth(ctx context.Context, s *Scheduler, p *pair, d results.Direction, order []int) (timers [2]measure.Timer, _ *fault) {
	var errs [2]error
	var starts errgroup.Group
	starts.SetLimit(s.Workers)
	for lane, side := range order {
		starts.Go(func() error {
			timer, err := s.Sampler.StartTimer(ctx, p.jobs[side], d, lane)
			if err == nil {
				timers[side] = timer
			}
			errs[side] = err
			return err
		})
	}
	started := starts.Wait() == nil
	for _, side := range order {
		if started {
			errs[side] = timers[side].Cold(ctx)
		}
		if errs[side] != nil {
			closeBoth(timers)
			return timers, &fault{p.jobs[side], errs[side]}
		}
	}
	return timers, nil
}

func closeBoth(timers [2]measure.Timer) {
	var closing sync.WaitGroup
	for _, t := range timers {
		if t != nil {
			closing.Go(t.Close)
		}
	}
	closing.Wait()
}
