package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/harness"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [DATA...]",
		Short: "Run plugins on data and rank them",
		Long: `Run plugins on data and rank them by bits per symbol, with their speeds.

DATA is a file, a folder, - for standard input, a corpus (canterbury, calgary/book1)
or a generated source (gen:markov:order=2,size=1MB). With none, the default suite runs.`,
		Example: `  entrobench run
  entrobench run canterbury -p zstd:level=1..4 -p brotli
  entrobench run logs/ --block 4KiB --size-only --format csv`,
	}
	addRunFlags(cmd)
	addSaveFlag(cmd)
	var o harness.RunOptions
	f, to := cmd.Flags(), addResultsFlag(cmd)
	f.StringVar(&o.Profile, "profile", "", "`folder` for CPU and heap profiles of Go plugins, taken after the run")
	shard := f.String("shard", "", "measure only part `K/N` of the plan, for merge to join")
	f.BoolVar(&to.Resume, "resume", false, "go on with the file named by -o, and measure only what it lacks")
	out := addOutputFlags(cmd, show.Run(&results.Run{}))
	out.addNeeds(cmd)

	cmd.RunE = func(cmd *cobra.Command, data []string) (err error) {
		if o.Shard, err = parseShard(*shard); err != nil {
			return err
		}
		if o.Options, err = measureOptions(cmd, data, to, out); err != nil {
			return err
		}
		run, err := harness.Run(cmd.Context(), o)
		return showRun(cmd, out, run, err)
	}
	return cmd
}

func parseShard(text string) (shard harness.Shard, _ error) {
	if text == "" {
		return shard, nil
	}
	if _, err := fmt.Sscanf(text+"\n", "%d/%d\n", &shard.Number, &shard.Of); err != nil {
		return shard, fmt.Errorf("--shard %s is not K/N, such as 2/8", text)
	}
	return shard, shard.Validate()
}

// showRun shows what was measured even if the run ended early, with err.
func showRun(cmd *cobra.Command, out *output, run *results.Run, err error) error {
	if err != nil && (run == nil || len(run.Cells) == 0) {
		return err
	}
	if err := errors.Join(err, out.write(cmd, show.Stored(run))); err != nil {
		return err
	}
	if run.Failures() > 0 {
		return errFailed
	}
	return nil
}
