package harness

import (
	"context"
	"fmt"
	"path/filepath"

	"al.essio.dev/pkg/shellescape"

	"github.com/entrobench/entrobench/harness/internal/measure"
	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/harness/internal/schedule"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/store"
)

// RunOptions are the options of Run.
type RunOptions struct {
	Options
	// Shard, if set, is the only part of the plan to measure.
	Shard Shard
	// Profile, if set, is a folder for CPU and heap profiles of Go plugins, which are taken after the run.
	Profile string
}

// MaxShards is the most parts that a plan can be split into.
const MaxShards = 100_000

// A Shard is part Number of a plan that is split into Of parts, counted from 1. results.Merge joins them.
type Shard struct {
	Number, Of int
}

// Validate refuses a part that does not exist.
func (s Shard) Validate() error {
	if s.Number < 1 || s.Number > s.Of || s.Of > MaxShards {
		return fmt.Errorf("--shard %d/%d is not K/N, with K from 1 to N and N at most %d", s.Number, s.Of, MaxShards)
	}
	return nil
}

// Run measures each of the suite's plugins on each of its files. A plugin that
// fails is no error: its cells say why, and Run.Failures counts them. With an
// error, as after ctx ends, the run holds what was measured, or is nil.
func Run(ctx context.Context, o RunOptions) (run *results.Run, err error) {
	if err := o.validate(); err != nil {
		return nil, err
	}
	err = withSession(ctx, o.Options, firstOffered, func(s *session) error {
		planned, pairs, err := s.planRun(ctx, o.Shard)
		if err != nil {
			return err
		}
		run, err = s.record(ctx, planned, pairs, s.ranking())
		if err != nil || o.Profile == "" {
			return err
		}
		return s.profile(ctx, pairs, o.Profile)
	})
	return run, err
}

// ranking is nil if nothing is to be timed.
func (s *session) ranking() schedule.Rule {
	if s.suite.SizeOnly {
		return nil
	}
	return schedule.Ranking{Time: s.suite.Time, Samples: s.suite.Samples}
}

func (o RunOptions) validate() error {
	if o.Profile != "" {
		if err := store.CheckFolder(o.Profile); err != nil {
			return fmt.Errorf("--profile: %w", err)
		}
	}
	if o.Shard == (Shard{}) {
		return nil
	}
	return o.Shard.Validate()
}

// planRun returns a run without cells, and the pairs of the shard, or all if it is not set.
func (s *session) planRun(ctx context.Context, shard Shard) (*results.Run, []plan.Pair, error) {
	plugins, err := s.plugins(ctx)
	if err != nil {
		return nil, nil, err
	}
	files, err := s.files(ctx, plugins, s.Store.Path)
	if err != nil {
		return nil, nil, err
	}
	run, pairs := s.newRun(ctx, plugins, files)
	if shard != (Shard{}) {
		run.Shard = s.describeShard(pairs, shard)
		pairs = plan.Shard(pairs, shard.Number, shard.Of)
		run.Planned = len(pairs)
	}
	return run, pairs, nil
}

func (s *session) describeShard(all []plan.Pair, shard Shard) *results.Shard {
	whole := plan.Describe(all)
	whole.Columns = s.suite.Column
	whole.Precision = s.suite.Precision
	whole.Decimal = s.suite.Decimal
	return &results.Shard{Number: shard.Number, Of: shard.Of, Plan: whole}
}

func (s *session) profile(ctx context.Context, pairs []plan.Pair, dir string) error {
	pairs, err := s.train(ctx, pairs)
	if err != nil {
		return err
	}
	var jobs []*measure.Job
	for _, batch := range plan.Batches(pairs) {
		jobs = append(jobs, measure.NewJob(batch, s.machine))
	}
	s.Progress.Status("profiling")
	return s.bench.Profile(ctx, jobs, dir, func(stem string, err error) {
		if err != nil {
			s.Progress.Note(fmt.Sprintf("no profile %s: %v", filepath.Base(stem), err))
		} else {
			s.Progress.Note("go tool pprof " + shellescape.Quote(stem+".cpu.pprof") + "  # or .heap.pprof")
		}
	})
}
