package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness"
	"github.com/entrobench/entrobench/results/show"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [DATA...] (--base SPEC --head SPEC | --base-ref GITREF -p SPEC | --baseline FILE [--update])",
		Short: "Fail if a coder got larger, slower or hungrier",
		Long: `Test a change for regressions in size, speed, allocations and peak memory.

Both sides are timed in this one job, in fresh, interleaved pairs of processes, until
the verdict is clear. Against a baseline file, only sizes and counts of instructions are compared.`,
		Example: `  entrobench check canterbury --base-ref main -p ./mycoder
  entrobench check data/ --base-ref main -p ./libmine.so --build make
  entrobench check data/ --base ./old-build --head ./new-build --instructions
  entrobench check -c suite.yaml --baseline sizes.txt`,
	}
	addMeasureFlags(cmd)
	var o harness.CheckOptions
	f, defaults := cmd.Flags(), configs.Defaults()
	f.StringVar(&o.Base, "base", "", "`spec` of the old side")
	f.StringVar(&o.Head, "head", "", "`spec` of the new side")
	f.StringVar(&o.Ref, "base-ref", "", "git `ref` at which to build the old side of each -p plugin")
	f.StringVar(&o.Baseline, "baseline", "", "results `file` that holds the accepted sizes")
	f.BoolVar(&o.Update, "update", false, "accept the sizes: write them to the baseline")
	f.String("threshold", defaults.Threshold.String(), "`percent` by which time may grow")
	f.String("encode-threshold", "", "`percent` by which encode time may grow (default: --threshold)")
	f.String("decode-threshold", "", "`percent` by which decode time may grow (default: --threshold)")
	f.String("size-threshold", defaults.SizeThreshold.String(), "`percent` by which a size may grow")
	f.String("allocs-threshold", defaults.AllocsThreshold.String(), "`percent` by which allocations may grow")
	f.String("memory-threshold", defaults.MemoryThreshold.String(), "`percent` by which peak memory may grow")
	f.String("size-by", defaults.SizeBy, "hold each `file`, or only each plugin's total, to the size threshold")
	f.Bool("compatible", false, "fail unless each side decodes the other's streams")
	f.Bool("instructions", false, "also count the instructions in each call, which noise cannot change")
	f.String("instructions-threshold", defaults.InstructionsThreshold.String(), "`percent` by which instructions may grow")
	f.String("counter", string(defaults.Counter), "`tool` that counts instructions: hardware, valgrind or auto")
	f.String("accept", "", "`file` of intended trade-offs, for --base-ref (default: "+configs.UsualAccept+")")
	f.StringVar(&o.Profile, "profile", "", "name the functions that grew, and write each side's profile to this `folder`; needs valgrind")
	complete(cmd, "size-by", []string{configs.ByFile, configs.ByTotal})
	f.Duration("budget", defaults.Budget, "time for a cell, which slow calls and a suspected slowdown exceed")
	f.Duration("max-time", 0, "time for a cell that nothing exceeds (default: none)")
	f.Bool("strict", false, "fail on an undecided verdict")
	to := addResultsFlag(cmd)
	out := addOutputFlags(cmd, show.Check(nil))

	cmd.RunE = func(cmd *cobra.Command, data []string) (err error) {
		if o.Base != "" {
			if err := refuseTyped(cmd.Flags(), "--base and --head name the plugins", "plugins"); err != nil {
				return err
			}
		}
		if o.Options, err = measureOptions(cmd, data, to, out); err != nil {
			return err
		}
		if err := errors.Join(refuseIdleRules(cmd.Flags(), o), out.check(o.Baseline)); err != nil {
			return err
		}
		o.Variables = configs.Variables()
		check, err := harness.Check(cmd.Context(), o)
		if check == nil {
			return err
		}
		return errors.Join(showVerdict(cmd, out, show.Check(check), check), err)
	}
	return cmd
}

// A verdict is a check or a comparison.
type verdict interface {
	Failed() bool
	Void() error
}

func showVerdict(cmd *cobra.Command, out *output, s show.Subject, v verdict) error {
	if err := out.write(cmd, s); err != nil {
		return err
	}
	if v.Failed() {
		return errFailed
	}
	return v.Void()
}
