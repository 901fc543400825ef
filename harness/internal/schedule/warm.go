package schedule

import (
	"context"

	"github.com/entrobench/entrobench/harness/internal/measure"
	"github.com/entrobench/entrobench/harness/internal/series"
	"github.com/entrobench/entrobench/results"
)

// noFaster is the share of a cold pass that a warm one must reach to count as no faster.
const noFaster = 0.97

// warmIsNoFaster reports whether a process was slow, and gained nothing from
// warming up. Its successors can then do with their cold passes, at half the cost.
func warmIsNoFaster(p *series.Process) bool {
	cold := p.Cold.Pass()
	return cold >= measure.SlowPass && len(p.Warm) > 0 && float64(p.Warm[0].FastestPass()) >= noFaster*float64(cold)
}

// A cacheTest tests a job in one direction once, the first time that its warm passes are suspiciously fast.
type cacheTest struct{ made bool }

func (c *cacheTest) finds(ctx context.Context, s measure.Sampler, j *measure.Job, d results.Direction, p *series.Process) bool {
	if c.made || len(p.Warm) == 0 {
		return false
	}
	gain := float64(p.Cold.Pass()) / float64(p.Warm[0].FastestPass())
	c.made = gain >= measure.CacheGain
	return c.made && s.Caches(ctx, j, d, gain)
}
