package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show"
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
		defer to.release()
		if err := errors.Join(to.claim(cmd.Context()), out.check(append(paths, to.path)...)); err != nil {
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
		_, file, err := to.start(cmd.Context(), run)
		if err != nil {
			return err
		}
		cmd.PrintErrln("results:", show.Printable(to.path))
		if err = errors.Join(file.Close(), out.write(cmd, show.Run(run))); err == nil && run.Failures() > 0 {
			return errFailed
		}
		return err
	}
	return cmd
}
