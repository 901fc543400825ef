package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show"
	"github.com/entrobench/entrobench/results/store"
)

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report (FILE | FOLDER)...",
		Short: "Show stored results again, or make a page of them",
		Example: `  entrobench report run.txt --export html=run.html --export svg=run.svg
  entrobench report run.txt --min-decode 500
  entrobench report nightly/ --export html=history.html`,
		Args: cobra.MinimumNArgs(1),
	}
	out := addOutputFlags(cmd, show.Run(&results.Run{}), show.Check(nil))
	out.addNeeds(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		parts, err := readParts(cmd.Context(), paths)
		if err := errors.Join(err, out.check(paths...)); err != nil {
			return err
		}
		if len(parts) > 1 {
			return out.write(cmd, show.Several(parts))
		}
		if err := refuseWithoutSpeeds(cmd.Flags(), parts[0].Run); err != nil {
			return err
		}
		return out.write(cmd, show.Stored(parts[0].Run))
	}
	return cmd
}

// readParts is store.ReadParts, which may be slow or wait on a pipe, until ctx ends.
func readParts(ctx context.Context, paths []string) ([]results.Part, error) {
	var parts []results.Part
	err := untilInterrupted(ctx, func() (err error) {
		parts, err = store.ReadParts(paths)
		return err
	})
	if err != nil {
		return nil, err
	}
	return parts, nil
}
