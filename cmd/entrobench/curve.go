package main

import (
	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/harness"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show"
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
	points := cmd.Flags().Int("points", harness.UsualPoints, "prefixes of each file")
	cmd.MarkFlagsOneRequired("plugins", "config")
	to := addResultsFlag(cmd)
	out := addOutputFlags(cmd, show.Curves(&results.Run{}))
	cmd.RunE = func(cmd *cobra.Command, data []string) (err error) {
		if err := refuseTiming(cmd.Flags(), "a curve follows only sizes"); err != nil {
			return err
		}
		o := harness.CurveOptions{Over: *over}
		if cmd.Flags().Changed("points") {
			o.Points = max(*points, 1) // so that 0 is out of range, and not the default
		}
		if o.Options, err = measureOptions(cmd, data, to, out); err != nil {
			return err
		}
		run, err := harness.Curve(cmd.Context(), o)
		return showRun(cmd, out, run, err)
	}
	return cmd
}
