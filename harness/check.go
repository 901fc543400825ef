package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/internal/measure"
	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/harness/internal/schedule"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/gate"
	"github.com/entrobench/entrobench/results/store"
)

// CheckOptions are the options of Check. Set Base and Head, or Ref, or Baseline.
type CheckOptions struct {
	Options
	// Base and Head are the specs of the two sides, in place of the suite's plugins.
	Base, Head string
	// Ref is a git ref. Each of the suite's plugins is checked against itself as it was there.
	Ref string
	// Baseline is a results file. The suite's plugins are checked against its sizes and counts, and nothing is timed.
	Baseline string
	// Update accepts the sizes: it writes them to Baseline, unless a cell failed.
	Update bool
	// Profile, if set, is a folder for each side's instructions by function. The check then names the functions that grew.
	Profile string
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
		if err := writeProfiles(o.Profile, judged); err != nil {
			return err
		}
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
	case o.Profile == "":
		return nil
	case o.Baseline != "":
		return errors.New("--profile needs both sides, and a baseline has only their figures")
	case o.Suite.Counter == configs.Hardware:
		return errors.New("--profile needs valgrind as the counter")
	}
	if err := store.CheckFolder(o.Profile); err != nil {
		return fmt.Errorf("--profile: %w", err)
	}
	return nil
}

// measureSides returns the finished run. baseline may be nil.
func (s *session) measureSides(ctx context.Context, o CheckOptions, baseline *baseline) (*results.Run, error) {
	tradeOffs, err := s.tradeOffs(ctx, o.Ref)
	if err != nil {
		return nil, err
	}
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
		if err := baseline.suits(resolve.Records(plugins), s.resolver.Missing, s.suite.Instructions); err != nil {
			return nil, err
		}
	}
	files, err := s.files(ctx, plugins, s.Store.Path, o.Baseline)
	if err != nil {
		return nil, err
	}
	run, pairs := s.newRun(ctx, plugins, files)
	run.Gate = s.rules(cmp.Or(o.Base, o.Ref, o.Baseline), plugins, len(files)*len(plan.Workloads(s.suite)))
	run.Gate.TradeOffs = tradeOffs
	s.noteIdleScopes(run.Gate, pairs)
	run.Cells = stored
	run.Planned += len(stored)

	s.bench.Counting = measure.Counting{Counter: s.suite.Counter, ByFunction: o.Profile != ""}
	run, err = s.record(ctx, run, pairs, schedule.Gating{
		Rules:    run.Gate,
		Budget:   s.suite.Budget,
		MaxTime:  s.suite.MaxTime,
		Untimed:  s.suite.SizeOnly,
		Counts:   s.suite.Instructions || o.Profile != "",
		OneCoder: o.Ref != "" || asksForCompatibility(run.Gate),
	})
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
