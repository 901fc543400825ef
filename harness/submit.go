package harness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/harness/slurm"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/store"
)

// SubmitOptions are the options of Submit.
type SubmitOptions struct {
	Options
	// Job holds the command line that makes a task repeat the suite.
	Job slurm.Job
	// DryRun checks the plugins, and submits nothing.
	DryRun bool
}

// A Submission is what Slurm has taken.
type Submission struct {
	// Shards is that of the job, or fewer if there are fewer cells.
	Shards           int
	ArrayID, MergeID string
}

// Submit hands a run to Slurm, as an array of shards and a merge. Mistakes show
// here and not on each node, and corpora are fetched once.
func Submit(ctx context.Context, o SubmitOptions) (done Submission, err error) {
	if err := o.validate(); err != nil {
		return done, err
	}
	err = withSession(ctx, o.Options, firstOffered, func(s *session) error {
		plugins, err := s.plugins(ctx)
		if err != nil || o.DryRun {
			return err
		}
		files, err := s.files(ctx, plugins, o.Job.Output)
		if err != nil {
			return err
		}
		run, pairs := s.newRun(ctx, plugins, files)
		o.Job.Shards = min(o.Job.Shards, len(pairs))
		if err := s.sameParts(run, pairs, o.Job); err != nil {
			return err
		}
		done.Shards = o.Job.Shards
		done.ArrayID, done.MergeID, err = o.Job.Submit(ctx)
		return err
	})
	return done, err
}

func (o SubmitOptions) validate() error {
	_, missing := os.Lstat(o.Job.Output)
	switch {
	case o.Job.Shards < 1 || o.Job.Shards > MaxShards:
		return fmt.Errorf("--shards is out of range (1 to %d)", MaxShards)
	case missing == nil:
		return fmt.Errorf("%s exists, and results are never written over a file", o.Job.Output)
	case slices.Contains(o.Suite.Data, "-"):
		return errors.New("nodes cannot read standard input; save it to a file")
	}
	return nil
}

// sameParts refuses the shards of another plan, which no task could resume.
func (s *session) sameParts(run *results.Run, pairs []plan.Pair, job slurm.Job) error {
	run.Shard = s.describeShard(pairs, Shard{1, job.Shards})
	run.HideHome()
	parts, _ := store.ReadParts([]string{job.Output + slurm.PartsSuffix}) // there may be none
	for _, p := range parts {
		if p.Shard == nil || p.PlanID() != run.PlanID() {
			return fmt.Errorf("%s is from another plan; submit that again, or name another -o", p.Name)
		}
	}
	return nil
}
