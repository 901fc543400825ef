// Package schedule decides who runs when, for a run and for a check alike.
//
// Work goes stage by stage. A stage's sizes are found first, on all cores. Its
// jobs are then put in groups, and timed in rounds with nothing else running: in
// each round, every group that needs one gets a sample in each direction. So a
// burst of load costs each group one sample, and drift cannot pick a winner.
//
// A group is one job in a run, and the base and head of a cell in a check. A
// [Rule] says how to form the groups, how long to time them, and when to stop.
package schedule

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/entrobench/entrobench/harness/internal/measure"
	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/results"
)

// bytesPerInputByte guesses a plugin's memory, to keep large jobs from running at once.
const bytesPerInputByte = 16

// A Scheduler takes the clock and chance from its fields, so that a test can fix both.
type Scheduler struct {
	Sampler measure.Sampler
	Machine *results.Machine
	// Rule is nil if nothing is to be timed.
	Rule Rule
	// Workers and Memory bound the untimed jobs that run at once.
	Workers int
	Memory  int64
	Now     func() time.Time
	Rand    *rand.Rand
	// Status hears what is being worked on, and never while something is timed.
	Status func(text string)
	// Emit gets each cell when it is done, one at a time.
	Emit func(*results.Cell) error
}

// A Rule is what differs between a run and a check.
type Rule interface {
	stages(batches []plan.Batch) [][]plan.Batch
	// groups returns the groups to time, and the jobs that belong in none.
	groups(jobs []*measure.Job) (groups []*group, untimed []*measure.Job)
	// relinks says that each round has its own link layouts.
	relinks() bool
	// turns says how to time a group's next processes, whose cold pass took that long.
	turns(g *group, d results.Direction, cold time.Duration) turns
	// enough is the stopping rule. It is asked after each sample.
	enough(g *group, d results.Direction) bool
}

// Measure gives each pair's cell to Emit. If ctx ends, cells with a verified size are given as they stand.
func (s *Scheduler) Measure(ctx context.Context, pairs []plan.Pair) error {
	batches := plan.Batches(pairs)
	if s.Rule == nil {
		_, err := s.sizeAll(ctx, batches)
		return err
	}
	for _, stage := range s.Rule.stages(batches) {
		unfinished, err := s.sizeAll(ctx, stage)
		if err == nil {
			unfinished, err = s.timeAll(ctx, unfinished)
		}
		if err != nil && ctx.Err() != nil {
			return cmp.Or(s.keepInterrupted(unfinished), err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// sizeAll does the untimed work, and returns the jobs that are left to time.
func (s *Scheduler) sizeAll(ctx context.Context, batches []plan.Batch) ([]*measure.Job, error) {
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(s.Workers)
	memory := semaphore.NewWeighted(s.Memory)
	var emitting sync.Mutex
	toTime := make([]*measure.Job, len(batches))
	for i, batch := range batches {
		workers.Go(func() error {
			need := min(bytesPerInputByte*batch.Bytes(), s.Memory)
			if err := memory.Acquire(ctx, need); err != nil {
				return err
			}
			defer memory.Release(need)
			job := measure.NewJob(batch, s.Machine)
			s.Status(job.String())
			if err := s.Sampler.Size(ctx, job); err != nil {
				return err
			}
			done := job
			if s.Rule != nil {
				toTime[i], done = job.Partition()
			}
			if done == nil {
				return nil
			}
			emitting.Lock()
			defer emitting.Unlock()
			return done.Finish(s.Emit)
		})
	}
	err := workers.Wait()
	return slices.DeleteFunc(toTime, func(j *measure.Job) bool { return j == nil }), err
}

// timeAll runs rounds until every group has its samples. After an error it returns the jobs that are unfinished.
func (s *Scheduler) timeAll(ctx context.Context, jobs []*measure.Job) ([]*measure.Job, error) {
	open, untimed := s.Rule.groups(jobs)
	err := s.finish(untimed)
	for err == nil && len(open) > 0 {
		if s.Rule.relinks() {
			const reserved = 1 // a seed of 0 means no shuffling
			err = s.Sampler.Relink(ctx, pluginsOf(open), reserved+s.Rand.Int32N(1<<30))
		}
		if err == nil {
			open, err = s.round(ctx, open)
		}
	}
	return jobsOf(open), err
}

// round takes one more sample wherever one is needed, and returns the groups that are still open.
func (s *Scheduler) round(ctx context.Context, groups []*group) (open []*group, _ error) {
	for i, g := range groups {
		s.Status(g.jobs[0].String())
		fault := s.sampleBothWays(ctx, g)
		switch {
		case ctx.Err() != nil:
			return append(open, groups[i:]...), ctx.Err()
		case fault != nil && len(fault.job.Cells()) > 1:
			// Each file is timed alone, to find which one the batch failed on.
			for _, j := range fault.job.Split() {
				open = append(open, newGroup(j))
			}
			continue
		case fault != nil:
			fault.job.Fail(fault.err)
		case !g.settled():
			open = append(open, g)
			continue
		}
		if err := s.finish(g.jobs); err != nil {
			return nil, err
		}
	}
	return open, nil
}

func (s *Scheduler) finish(jobs []*measure.Job) error {
	for _, j := range jobs {
		if err := j.Finish(s.Emit); err != nil {
			return err
		}
	}
	return nil
}

func (s *Scheduler) keepInterrupted(jobs []*measure.Job) error {
	for _, j := range jobs {
		for _, c := range j.Cells() {
			c.Interrupted = true
			c.Notes = append(c.Notes, "the run was interrupted while this was being timed")
		}
	}
	return s.finish(jobs)
}

func jobsOf(groups []*group) (jobs []*measure.Job) {
	for _, g := range groups {
		jobs = append(jobs, g.jobs...)
	}
	return jobs
}

func pluginsOf(groups []*group) (plugins []*resolve.Plugin) {
	for _, j := range jobsOf(groups) {
		plugins = append(plugins, j.Plugin)
	}
	return plugins
}
