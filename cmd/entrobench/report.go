package main

import (
	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show"
)

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report FILE",
		Short: "Show stored results again",
		Args:  cobra.ExactArgs(1),
	}
	out := addOutputFlags(cmd, show.Run(&results.Run{}), show.Check(nil))
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if err := out.check(paths...); err != nil {
			return err
		}
		runs, err := readRuns(paths)
		if err != nil {
			return err
		}
		return out.write(cmd, show.Stored(runs[0]))
	}
	return cmd
}
