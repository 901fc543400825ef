package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/harness"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show"
)

func pickCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pick DATA...",
		Short: "Choose the compressor and the setting to deploy on your data",
		Long: `Search compressors, levels, filters, windows and dictionaries on samples of the data,
and name the best setting for your needs, within a time budget. With no needs, it names
a fast, a balanced and a small one. With -p, it chooses among those settings only.`,
		Example: `  entrobench pick logs/
  entrobench pick logs/ --min-encode 100 --min-decode 1GB/s
  entrobench pick events.jsonl --records lines --save-dict dictionaries
  entrobench pick backup.tar --link-speed 1Gbit/s
  entrobench pick archive/ --storage-price 0.28 --cpu-price 0.04 --reads 10`,
	}
	addWorkloadFlags(cmd)
	cmd.Flag("block").Usage = "code independent blocks of this `size`, such as 4KiB"
	cmd.Flag("threads").Usage = "the `number` of threads for each plugin (default 1)"
	addSaveFlag(cmd)
	var o harness.PickOptions
	addNeedFlags(cmd.Flags(), &o.Needs)
	cmd.Flags().DurationVar(&o.Budget, "budget", harness.UsualBudget, "the most time to take")
	to := addResultsFlag(cmd)
	out := addOutputFlags(cmd, show.Run(&results.Run{}))

	cmd.RunE = func(cmd *cobra.Command, data []string) (err error) {
		if len(data) == 0 && !cmd.Flags().Changed("config") {
			return errors.New("pick needs the data to choose for, as in: entrobench pick logs/")
		}
		if o.Budget == 0 {
			o.Budget = 1 // so that it is out of range, and not the default
		}
		if o.Options, err = measureOptions(cmd, data, to, out); err != nil {
			return err
		}
		run, err := harness.Pick(cmd.Context(), o)
		if err := showRun(cmd, out, run, err); err != nil {
			return err
		}
		if run.Pick().Verdict == results.NoCoder {
			return errFailed
		}
		return nil
	}
	return cmd
}
