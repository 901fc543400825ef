package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/harness/internal/schedule"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/gate"
)

// CheckOptions are the options of Check. Set Base and Head, or Ref, or Baseline.
type CheckOptions struct {
	Options
	// Base and Head are the specs of the two sides, in place of the suite's plugins.
	Base, Head string
	// Ref is a git ref. Each of the suite's plugins is checked against itself as it was there.
	Ref string
	// Baseline is a results file. The suite's plugins are checked against its sizes, and nothing is timed.
	Baseline string
	// Update accepts the sizes: it writes them to Baseline, unless a cell failed.
	Update bool
}

// Check measures two sides and judges the change, by the rules in the suite. A
// regression is no error: the check's Err method tells whether it passed.
// The check is nil unless it was finished; an error beside it came from storing or cleaning up.
func Check(ctx context.Context, o CheckOptions) (check *gate.Check, err error) {
	if err := o.validate(); err != nil {
		return nil, err
	}
	baseline, err := o.openBaseline()
	if err != nil {
		return nil, err
	}
	o.Suite.SizeOnly = o.Suite.SizeOnly || baseline != nil // o is a copy
	err = withSession(ctx, o.Options, encoderFirst, func(s *session) error {
		run, err := s.measureSides(ctx, o, baseline)
		if err != nil {
			return err
		}
		judged := gate.Judge(run)
		if o.Update {
			if err := baseline.accept(judged, s.Progress); err != nil {
				return err
			}
		}
		check = judged
		return nil
	})
	return check, err
}

func (o CheckOptions) validate() error {
	forms := 0
	for _, base := range []string{o.Base, o.Ref, o.Baseline} {
		if base != "" {
			forms++
		}
	}
	switch {
	case forms != 1:
		return errors.New("give one of --base, --base-ref and --baseline, to say what to check against")
	case (o.Base == "") != (o.Head == ""):
		return errors.New("--base and --head go together")
	case o.Update && o.Baseline == "":
		return errors.New("--update needs --baseline")
	case o.Store.Resume:
		return errors.New("a check cannot be resumed")
	}
	return nil
}

// measureSides returns the finished run. baseline may be nil.
func (s *session) measureSides(ctx context.Context, o CheckOptions, baseline *baseline) (*results.Run, error) {
	plugins, err := s.sides(ctx, o)
	if err != nil {
		return nil, err
	}
	if err := s.approve(plugins); err != nil {
		return nil, err
	}
	var stored []*results.Cell
	if baseline != nil {
		stored = baseline.Cells
		if err := baseline.suits(resolve.Records(plugins), s.resolver.Missing); err != nil {
			return nil, err
		}
	}
	files, err := s.files(ctx, s.Store.Path, o.Baseline)
	if err != nil {
		return nil, err
	}
	run, pairs := s.newRun(ctx, plugins, files)
	run.Gate = s.rules(cmp.Or(o.Base, o.Ref, o.Baseline), plugins, len(files))
	run.Cells = stored
	run.Planned += len(stored)

	rule := schedule.Gating{Rules: run.Gate, Budget: s.suite.Budget, MaxTime: s.suite.MaxTime}
	run, err = s.record(ctx, run, pairs, rule)
	if err == nil {
		err = s.resolver.SourcesUnchanged(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("the check is unfinished: %w", err)
	}
	return run, nil
}

// sides returns the plugins to measure, each with its side.
func (s *session) sides(ctx context.Context, o CheckOptions) ([]*resolve.Plugin, error) {
	switch {
	case o.Ref != "":
		return s.resolver.AtRef(ctx, o.Ref)
	case o.Base != "":
		return s.resolver.Rivals(ctx, o.Base, o.Head)
	}
	plugins, err := s.resolver.Plugins(ctx)
	for i, p := range plugins {
		plugins[i] = p.On(results.Head, p.Label)
	}
	return plugins, err
}

func (s *session) rules(against string, plugins []*resolve.Plugin, files int) *results.Rules {
	encode, decode := s.suite.SpeedThresholds()
	rules := &results.Rules{
		Base:         against,
		Size:         float64(s.suite.SizeThreshold),
		Encode:       float64(encode),
		Decode:       float64(decode),
		Allocs:       float64(s.suite.AllocsThreshold),
		Memory:       float64(s.suite.MemoryThreshold),
		Strict:       s.suite.Strict,
		FixedLayouts: resolve.FixedLayouts(plugins),
		SpeedTests:   gate.SpeedTests(),
	}
	for _, p := range plugins {
		if p.Side == results.Head {
			rules.Cells += files
		}
	}
	return rules
}
