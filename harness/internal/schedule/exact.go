package schedule

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/entrobench/entrobench/harness/internal/measure"
)

// measureExactly does the work of a check that no noise can change, and so does it on all cores.
func (r Gating) measureExactly(ctx context.Context, s *Scheduler, jobs []*measure.Job) error {
	var largest int64
	for _, j := range jobs {
		largest = max(largest, j.Bytes())
	}
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(max(1, min(s.Workers, int(s.Memory/(bytesPerInputByte*largest)))))
	for _, j := range jobs {
		workers.Go(func() error {
			s.Status(j.String())
			others := slices.DeleteFunc(slices.Clone(jobs), func(o *measure.Job) bool { return !r.sharesFormat(j, o) })
			if err := s.Sampler.CrossDecode(ctx, j, others); err != nil || !r.Counts {
				return err
			}
			return s.Sampler.Count(ctx, j)
		})
	}
	return workers.Wait()
}

// sharesFormat reports whether two jobs are opposite sides that should read each other's streams.
func (r Gating) sharesFormat(a, b *measure.Job) bool {
	// All tools have the name exec, so that name says nothing.
	oneCoder := r.OneCoder || a.Plugin.Name == b.Plugin.Name && !a.Plugin.Spawns
	return oneCoder && a.Plugin.Label == b.Plugin.Label && a.Plugin.Workload == b.Plugin.Workload && a.Plugin.Side != b.Plugin.Side
}
