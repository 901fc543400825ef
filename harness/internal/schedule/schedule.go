// Package schedule decides who runs when, for a run and for a check alike.
//
// Work goes stage by stage. A stage's sizes are found first. Its jobs are then
// timed in short turns with nothing else running, so that a burst of load falls
// on all of them and drift cannot pick a winner. A [Rule] says who takes turns
// with whom, for how long, and when to stop.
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
	// Workers bounds the untimed jobs that run at once, and Memory what all live processes hold.
	Workers int
	Memory  int64
	Now     func() time.Time
	Rand    *rand.Rand
	// Status hears what is being worked on, and never while something is timed.
	Status func(text string)
	// Advance, if set, hears each second what share of the work is done, and how much time is left.
	Advance func(share float64, left time.Duration)
	// Emit gets the cells of each job when it is done, one job at a time.
	Emit func([]*results.Cell) error

	emitting sync.Mutex
	work     *work
}

// A Rule is what differs between a run and a check.
type Rule interface {
	// begin returns the rule as it holds for this plan, and the plan's stages.
	begin(batches []plan.Batch) (Rule, [][]plan.Batch)
	// timesRoundTrips says that a coder's round trip runs alone, so that it can count as a sample.
	timesRoundTrips() bool
	// cost guesses how long it takes to time a batch of that many files, whose round trip takes that long.
	cost(files int, roundTrip time.Duration) time.Duration
	// time times a stage's jobs and finishes them. After an error it returns those that are unfinished.
	time(ctx context.Context, s *Scheduler, jobs []*measure.Job) ([]*measure.Job, error)
}

// Measure gives each pair's cell to Emit. If ctx ends, cells with a verified size are given as they stand.
func (s *Scheduler) Measure(ctx context.Context, pairs []plan.Pair) error {
	batches := plan.Batches(pairs)
	stages := [][]plan.Batch{batches}
	if s.Rule != nil {
		s.Rule, stages = s.Rule.begin(batches)
	}
	s.work = newWork(s, batches)
	if s.Advance != nil {
		defer s.work.report()()
	}
	for _, stage := range stages {
		unfinished, err := s.sizeAll(ctx, stage)
		if err == nil && len(unfinished) > 0 {
			unfinished, err = s.Rule.time(ctx, s, unfinished)
		}
		if err != nil && ctx.Err() != nil {
			return cmp.Or(s.keepInterrupted(unfinished), err)
		}
		if err != nil {
			return err
		}
		s.work.endStage()
	}
	return nil
}

// alone reports whether a batch's size is found with nothing else running.
func (s *Scheduler) alone(batch plan.Batch) bool {
	return s.Rule != nil && s.Rule.timesRoundTrips() && !batch[0].Plugin.Estimator
}

// sizeAll finds the sizes, and returns the jobs that are left to time.
func (s *Scheduler) sizeAll(ctx context.Context, batches []plan.Batch) ([]*measure.Job, error) {
	toTime := make([]*measure.Job, len(batches))
	workers, shared := errgroup.WithContext(ctx)
	workers.SetLimit(s.Workers)
	memory := semaphore.NewWeighted(s.Memory)
	for i, batch := range batches {
		if s.alone(batch) {
			continue
		}
		workers.Go(func() (err error) {
			need := min(bytesPerInputByte*batch.Bytes(), s.Memory)
			if err := memory.Acquire(shared, need); err != nil {
				return err
			}
			defer memory.Release(need)
			toTime[i], err = s.size(shared, batch)
			return err
		})
	}
	err := workers.Wait()
	for i, batch := range batches {
		if err == nil && s.alone(batch) {
			toTime[i], err = s.size(ctx, batch)
		}
	}
	return slices.DeleteFunc(toTime, func(j *measure.Job) bool { return j == nil }), err
}

// size finishes the part of a batch that is not to be timed, and returns the rest or nil.
func (s *Scheduler) size(ctx context.Context, batch plan.Batch) (toTime *measure.Job, _ error) {
	job := measure.NewJob(batch, s.Machine)
	s.Status(job.String())
	defer s.work.size(batch)()
	if err := s.Sampler.Size(ctx, job, s.alone(batch)); err != nil {
		return nil, err
	}
	done := job
	if s.Rule != nil {
		toTime, done = job.Partition()
	}
	if done == nil {
		return toTime, nil
	}
	return toTime, s.finish(done)
}

func (s *Scheduler) finish(jobs ...*measure.Job) error {
	s.emitting.Lock()
	defer s.emitting.Unlock()
	for _, j := range jobs {
		if err := s.Emit(j.Finish()); err != nil {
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
	return s.finish(jobs...)
}
