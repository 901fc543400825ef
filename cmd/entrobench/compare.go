package main

import (
	"fmt"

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
	out := addOutputFlags(cmd, show.Comparison(&results.Run{}, &results.Run{}))
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if err := out.check(paths...); err != nil {
			return err
		}
		parts, err := readParts(paths)
		if err != nil {
			return err
		}
		if len(parts) != 2 || len(parts[0].Cells) == 0 {
			return fmt.Errorf("compare needs two results files, and cells in %s", paths[0])
		}
		if err = out.write(cmd, show.Comparison(parts[0].Run, parts[1].Run)); err == nil && results.Fails(results.Compare(parts[0].Run, parts[1].Run)) {
			return errFailed
		}
		return err
	}
	return cmd
}
