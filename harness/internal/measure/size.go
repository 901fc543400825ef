package measure

import (
	"context"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/entrobench/entrobench/harness/internal/resolve"
)

// Size implements Sampler.
func (b *Bench) Size(ctx context.Context, j *Job, timed bool) error {
	for _, t := range j.tasks {
		if err := b.admit(ctx, j.Plugin, t); err != nil {
			t.end(err)
		}
	}
	work := func(tasks []*task, timed bool) error {
		if j.Plugin.Estimator {
			return b.estimate(ctx, j.Plugin, tasks)
		}
		return b.roundTrip(ctx, j, tasks, timed)
	}
	tasks := live(j.tasks)
	if len(tasks) == 0 {
		return ctx.Err()
	}
	batchErr := work(tasks, timed)
	switch {
	case batchErr == nil || ctx.Err() != nil:
		return ctx.Err()
	case len(tasks) == 1:
		tasks[0].end(batchErr)
		return nil
	}
	// Each file gets a process of its own, to find which one the batch failed on.
	blameless := true
	for _, t := range live(tasks) {
		if err := work([]*task{t}, false); err != nil {
			t.end(err)
			blameless = false
		}
	}
	if blameless {
		for _, t := range live(tasks) {
			t.Notes = append(t.Notes, "works in a fresh process, but not after other files: "+batchErr.Error())
		}
	}
	return ctx.Err()
}

// admit returns the reason, if any, why the plugin is not run on the file.
func (b *Bench) admit(ctx context.Context, p *resolve.Plugin, t *task) error {
	var scanErrs []error
	for _, f := range t.files() {
		scanErrs = append(scanErrs, scan(ctx, f))
	}
	if !slices.Contains(scanErrs, nil) {
		return scanErrs[0]
	}
	var err error
	if t.cuts, err = t.file.Cuts(ctx, t.Workload, b.Scratch); err != nil {
		return err
	}
	input := t.cuts.Longest
	if p.Estimator {
		input = t.File.Bytes
	} else if t.InRecords() {
		t.Records = t.cuts.Count
	}
	switch {
	case t.cuts.Path != "" && !p.Estimator && !p.TakesCuts:
		return skipf("lines and subsets need a plugin that is built with a newer SDK")
	case p.MaxInput > 0 && input > p.MaxInput:
		return skipf("the input is over the plugin's limit of %s bytes", humanize.Comma(p.MaxInput))
	case p.Estimator && t.File.Symbols == 0:
		return skipf("the file has no symbols")
	}
	return p.Unusable
}
