package main

import (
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
		comparison, err := results.CompareParts(parts)
		if err != nil {
			return err
		}
		return showVerdict(cmd, out, show.Comparison(comparison), comparison)
	}
	return cmd
}
