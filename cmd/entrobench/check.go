package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show"
)

// checkForm holds the flags that say what is checked against what.
type checkForm struct {
	base, head, ref, baseline string
	update                    bool
}

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [DATA...] (--base SPEC --head SPEC | --base-ref GITREF -p SPEC | --baseline FILE [--update])",
		Short: "Fail if a coder got larger, slower or hungrier",
		Long: `Test a change for regressions in size, speed, allocations and peak memory.

Both sides are timed in this one job, in fresh, interleaved pairs of processes, until
the verdict is clear. Against a baseline file, only sizes are compared.`,
		Example: `  entrobench check canterbury --base-ref main -p ./mycoder
  entrobench check data/ --base-ref main -p ./libmine.so --build make
  entrobench check data/ --base ./old-build --head ./new-build --threshold 1%
  entrobench check -c suite.yaml --baseline sizes.txt`,
	}
	addMeasureFlags(cmd)
	var form checkForm
	f, defaults := cmd.Flags(), configs.Defaults()
	f.StringVar(&form.base, "base", "", "`spec` of the old side")
	f.StringVar(&form.head, "head", "", "`spec` of the new side")
	f.StringVar(&form.ref, "base-ref", "", "git `ref` at which to build the old side of each -p plugin")
	f.StringVar(&form.baseline, "baseline", "", "results `file` that holds the accepted sizes")
	f.BoolVar(&form.update, "update", false, "accept the sizes: write them to the baseline")
	f.String("threshold", defaults.Threshold.String(), "`percent` by which time may grow")
	f.String("encode-threshold", "", "`percent` by which encode time may grow (default: --threshold)")
	f.String("decode-threshold", "", "`percent` by which decode time may grow (default: --threshold)")
	f.String("size-threshold", defaults.SizeThreshold.String(), "`percent` by which a size may grow")
	f.String("allocs-threshold", defaults.AllocsThreshold.String(), "`percent` by which allocations may grow")
	f.String("memory-threshold", defaults.MemoryThreshold.String(), "`percent` by which peak memory may grow")
	f.Duration("budget", defaults.Budget, "time for a cell, which slow calls and a suspected slowdown exceed")
	f.Duration("max-time", 0, "time for a cell that nothing exceeds (default: none)")
	f.Bool("strict", false, "fail on an undecided verdict")
	cmd.MarkFlagsRequiredTogether("base", "head")
	cmd.MarkFlagsOneRequired("base", "base-ref", "baseline")
	cmd.MarkFlagsMutuallyExclusive("base", "base-ref", "baseline")
	cmd.MarkFlagsMutuallyExclusive("base", "plugins")
	to := addResultsFlag(cmd)
	out := addOutputFlags(cmd, show.Check(nil))

	cmd.RunE = func(cmd *cobra.Command, data []string) error {
		defer to.release()
		if err := errors.Join(to.claim(cmd.Context()), out.check(to.path, form.baseline)); err != nil {
			return err
		}
		if form.update && form.baseline == "" {
			return errors.New("--update needs --baseline")
		}
		accepted, err := form.accepted()
		if err != nil {
			return err
		}
		return withHost(cmd, data, func(s session) error {
			s.PreferEncoders = true
			run, err := form.measure(cmd, s, accepted, out, to)
			if err != nil {
				return err
			}
			check := run.Check()
			if form.update {
				return form.accept(cmd, accepted, check, out)
			}
			if err := out.write(cmd, show.Check(check)); err != nil {
				return err
			}
			if check.Failed() {
				return errFailed
			}
			return check.Void()
		})
	}
	return cmd
}

// sides returns the plugins to measure, and what the head is compared with.
func (f checkForm) sides(ctx context.Context, s session) (_ []*harness.Plugin, against string, _ error) {
	switch {
	case f.ref != "":
		plugins, err := s.AtRef(ctx, f.ref)
		return plugins, f.ref, err
	case f.baseline == "":
		plugins, err := s.Rivals(ctx, f.base, f.head)
		return plugins, f.base, err
	}
	s.Suite.SizeOnly = true
	plugins, err := s.Plugins(ctx)
	for i, p := range plugins {
		plugins[i] = p.On(results.Head, p.Label)
	}
	return plugins, f.baseline, err
}

func (f checkForm) measure(cmd *cobra.Command, s session, accepted *results.Baseline, out *output, to *resultsFile) (*results.Run, error) {
	plugins, against, err := f.sides(cmd.Context(), s)
	if err != nil {
		return nil, err
	}
	if err := checkAgainstPlugins(cmd, out, plugins); err != nil {
		return nil, err
	}
	if err := f.suits(accepted, plugins, s.Missing); err != nil {
		return nil, err
	}
	files, err := s.files(cmd, out)
	if err != nil {
		return nil, err
	}
	pairs := harness.Pairs(plugins, files)
	encode, decode := s.Suite.SpeedThresholds()
	gate := &results.Gate{
		Base: against, Size: float64(s.Suite.SizeThreshold), Encode: float64(encode), Decode: float64(decode),
		Allocs: float64(s.Suite.AllocsThreshold), Memory: float64(s.Suite.MemoryThreshold), Strict: s.Suite.Strict,
		FixedLayouts: harness.FixedLayouts(plugins), SpeedTests: results.SpeedTests,
	}
	for _, p := range plugins {
		if p.Side == results.Head {
			gate.Cells += len(files)
		}
	}
	run := &results.Run{Header: s.header(cmd.Context(), pairs), Cells: accepted.Cells}
	run.Gate, run.Planned = gate, len(pairs)+len(accepted.Cells)
	err = s.record(cmd.Context(), run, pairs, to, func(ctx context.Context, pairs []harness.Pair, emit func(*results.Cell) error) error {
		return s.Check(ctx, pairs, gate, emit)
	})
	if err != nil {
		return nil, fmt.Errorf("the check is unfinished: %w", err)
	}
	return run, nil
}
