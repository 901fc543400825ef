package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show"
	"github.com/entrobench/entrobench/results/store"
)

func mergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge FILE... -o FILE",
		Short: "Join the shards of a run",
		Args:  cobra.MinimumNArgs(1),
	}
	partial := cmd.Flags().Bool("partial", false, "write the run even if cells are missing, for run --resume to finish")
	to := addResultsFlag(cmd)
	out := addOutputFlags(cmd, show.Run(&results.Run{}))
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if err := out.check(append(paths, to.Path)...); err != nil {
			return err
		}
		parts, err := readParts(cmd.Context(), paths)
		if err != nil {
			return err
		}
		run, missing, err := results.Merge(parts)
		switch {
		case err != nil:
			return err
		case missing != nil && !*partial:
			return fmt.Errorf("%w\nFinish them with run --resume, or give --partial", missing)
		case missing != nil:
			cmd.PrintErrln(missing)
		}
		path, err := store.Save(cmd.Context(), *to, run)
		if err != nil {
			return err
		}
		cmd.PrintErrln("results:", show.Printable(path))
		return showRun(cmd, out, run, nil)
	}
	return cmd
}
