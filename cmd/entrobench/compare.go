package main

import (
	"errors"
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
	out := addOutputFlags(cmd, show.Comparison(nil))
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if err := out.check(paths...); err != nil {
			return err
		}
		parts, err := readParts(cmd.Context(), paths)
		if err != nil {
			return err
		}
		if len(parts) != 2 {
			return errors.New("compare needs two results files")
		}
		for i, part := range parts {
			if err := part.Renamed(parts[1-i].Plugins()); err != nil {
				return fmt.Errorf("%s: %w", part.Name, err)
			}
		}
		comparison := results.NewComparison(parts[0].Run, parts[1].Run)
		if err := out.write(cmd, show.Comparison(comparison)); err != nil {
			return err
		}
		if comparison.Failed() {
			return errFailed
		}
		return comparison.Void()
	}
	return cmd
}
