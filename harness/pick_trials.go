package harness

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/measure"
	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/results"
)

// A candidate is a setting with its latest trial.
type candidate struct {
	*resolve.Plugin
	trial measure.Trial
	// tasteBytes is its size on the smallest sample, or 0.
	tasteBytes int64
}

func profiles(candidates []*candidate) (all []results.Profile) {
	for _, c := range candidates {
		all = append(all, c.trial.Profile)
	}
	return all
}

// pace is the nanoseconds that a byte takes to encode and decode.
func (c *candidate) pace() float64 { return float64(c.trial.Pass) / float64(c.trial.Cell.File.Bytes) }

func byPace(a, b *candidate) int { return cmp.Compare(a.pace(), b.pace()) }

// affordable returns the size of sample on which the candidates, one after another, make that many passes in the time.
func affordable(candidates []*candidate, limit time.Duration, passes float64) int64 {
	const (
		// Besides its passes, a candidate takes startTime, and filePace for each byte that is read, checked and written.
		startTime, filePace = 25 * time.Millisecond, 1.5
		// A coder that takes over slowPace is timed on its first passes, and so makes fewer.
		slowPace, slowShare = 100, 0.6
	)
	var pace float64
	for _, c := range candidates {
		own := passes
		if c.pace() > slowPace {
			own *= slowShare
		}
		pace += own * (c.pace() + filePace)
		limit -= time.Duration(passes) * startTime
	}
	return int64(float64(limit) / pace)
}

type outcome struct {
	measure.Trial
	err error
}

// tryAll makes the trials on all cores, in their order.
func (p *picker) tryAll(ctx context.Context, pairs []plan.Pair, depth measure.Depth) []outcome {
	outcomes := make([]outcome, len(pairs))
	var workers errgroup.Group
	workers.SetLimit(p.workers())
	for i, pair := range pairs {
		workers.Go(func() error {
			outcomes[i].Trial, outcomes[i].err = p.bench.Try(ctx, pair, depth)
			return nil
		})
	}
	_ = workers.Wait() // each outcome has its own error
	return outcomes
}

// workers is bounded, since each may hold a sample and its code.
func (p *picker) workers() int { return min(p.session.workers(), 4) }

func (p *picker) depth() measure.Depth {
	if p.needs.MaxMemory > 0 {
		return measure.Memory
	}
	return measure.Speeds
}

// retry gives the candidates trials on another sample. One that has none by the deadline
// keeps its figures, moved as far as those of the others moved.
func (p *picker) retry(ctx context.Context, candidates []*candidate, sample *dataset.File, deadline time.Time) {
	p.Progress.Status(fmt.Sprintf("trying the best %d settings on a larger sample", len(candidates)))
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	defer sample.Discard()
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return byPace(b, a) }) // the slowest must start first
	var pairs []plan.Pair
	for _, c := range candidates {
		pairs = append(pairs, plan.Pair{Plugin: c.Plugin, File: sample})
	}
	var unfinished []*candidate
	var before, after float64
	for i, o := range p.tryAll(ctx, pairs, p.depth()) {
		if o.err != nil {
			unfinished = append(unfinished, candidates[i])
			continue
		}
		before += candidates[i].trial.Size
		after += o.Size
		candidates[i].trial = o.Trial
	}
	for _, c := range unfinished {
		if before > 0 {
			c.trial.Size *= after / before
		}
	}
}

// usual returns the plugins of a spec, or those of its Go port, or none.
func (p *picker) usual(ctx context.Context, u configs.Usual) ([]*resolve.Plugin, error) {
	plugins, err := p.resolver.Spec(ctx, u.Spec)
	if err == nil && plugins == nil && u.Otherwise != "" {
		return p.resolver.Spec(ctx, u.Otherwise)
	}
	return plugins, err
}

// withArgument adds to both specs.
func withArgument(u configs.Usual, argument string) configs.Usual {
	add := func(spec string) string {
		if strings.Contains(spec, ":") {
			return spec + "," + argument
		}
		return spec + ":" + argument
	}
	u.Spec = add(u.Spec)
	if u.Otherwise != "" {
		u.Otherwise = add(u.Otherwise)
	}
	return u
}
