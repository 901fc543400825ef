package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/harness"
	"github.com/entrobench/entrobench/harness/dataset"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show"
	"github.com/entrobench/entrobench/sdk/spec"
)

func curveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "curve DATA... -p SPEC",
		Short: "Follow a figure over growing prefixes or a parameter, and fit it",
		Example: `  entrobench curve book.txt -p ppm -p match
  entrobench curve book.txt -p block:k=1..8
  entrobench curve book.txt -p entropy:order=0..5 --over order`,
	}
	addMeasureFlags(cmd)
	over := cmd.Flags().String("over", "", "the x axis: length, or a swept `parameter` (default: k or lag if swept, else length)")
	points := cmd.Flags().Int("points", 16, "prefixes of each file")
	cmd.MarkFlagsOneRequired("plugins", "config")
	to := addResultsFlag(cmd)
	out := addOutputFlags(cmd, show.Curves(&results.Run{}))
	cmd.RunE = func(cmd *cobra.Command, data []string) error {
		if *points < 2 || *points > 200 {
			return errors.New("--points is out of range (2 to 200)")
		}
		if err := refuseTiming(cmd.Flags(), "a curve follows only sizes"); err != nil {
			return err
		}
		plan := func(s session) (*results.Run, []harness.Pair, error) {
			return s.planCurves(cmd, out, *over, *points)
		}
		return measureAndShow(cmd, data, to, out, plan, nil)
	}
	return cmd
}

func (s session) planCurves(
	cmd *cobra.Command, out *output, over string, points int,
) (*results.Run, []harness.Pair, error) {
	s.Suite.SizeOnly = true
	plugins, err := s.Plugins(cmd.Context())
	if err != nil {
		return nil, nil, err
	}
	if err := checkAgainstPlugins(cmd, out, plugins); err != nil {
		return nil, nil, err
	}
	over, err = axis(over, plugins)
	if err == nil && over != results.OverLength {
		err = refuseTyped(cmd.Flags(), "it counts prefixes, and the x axis is the parameter "+over, "points")
	}
	if err != nil {
		return nil, nil, err
	}
	files, err := s.files(cmd, out)
	if err == nil && over == results.OverLength {
		files, err = s.prefixes(cmd, files, points)
	}
	if err != nil {
		return nil, nil, err
	}
	pairs := harness.Pairs(plugins, files)
	run := &results.Run{Header: s.header(cmd.Context(), pairs)}
	run.Over = over
	return run, pairs, nil
}

func (s session) prefixes(cmd *cobra.Command, files []*dataset.File, points int) (all []*dataset.File, _ error) {
	for _, f := range files {
		own, err := s.Resolver(nil).Prefixes(cmd.Context(), f, points)
		if all = append(all, own...); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func axis(over string, plugins []*harness.Plugin) (string, error) {
	for _, name := range []string{"k", "lag"} {
		values := map[string]bool{}
		for _, p := range plugins {
			values[p.Params[name]] = true
		}
		if over == "" && len(values) > 1 && !values[""] {
			over = name
		}
	}
	if over == "" || over == results.OverLength {
		return results.OverLength, nil
	}
	for _, p := range plugins {
		if value, has := p.Params[over]; !has {
			return "", fmt.Errorf("%s: %w", p.Label, spec.Unknown("parameter", over, append(slices.Sorted(maps.Keys(p.Params)), results.OverLength)))
		} else if _, err := strconv.ParseFloat(value, 64); err != nil {
			return "", fmt.Errorf("%s: %s=%s is not a plain number", p.Label, over, value)
		}
	}
	return over, nil
}
