package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show"
)

func compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Compare two stored runs",
		Long: `Compare two results files. A size that grew, a cell that was lost or failed, or
data that changed gives exit code 1. Speeds are shown, and decide nothing.`,
		Args: cobra.ExactArgs(2),
	}
	out := addOutputFlags(cmd, show.Comparison(nil))
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if err := out.check(paths...); err != nil {
			return err
		}
		runs, err := readRuns(paths)
		if err != nil {
			return err
		}
		if len(runs[0].Cells) == 0 {
			return fmt.Errorf("%s holds no cells to compare", paths[0])
		}
		changes := results.Compare(runs[0], runs[1])
		if err := out.write(cmd, show.Comparison(changes)); err != nil {
			return err
		}
		if slices.ContainsFunc(changes, func(c *results.Change) bool { return c.Outcome.Fails() }) {
			return errFailed
		}
		return nil
	}
	return cmd
}

func readRuns(paths []string) (runs []*results.Run, err error) {
	runs = make([]*results.Run, len(paths))
	for i, path := range paths {
		if runs[i], err = results.ReadFile(path); err != nil {
			return nil, err
		}
	}
	return runs, nil
}
