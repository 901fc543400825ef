package main

// A flag that is typed and then has no effect lets a user believe in a
// measurement that was never made, so such flags are refused. The keys of a suite
// and of the environment serve several commands, and are exempt.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness"
	"github.com/entrobench/entrobench/results"
)

// speedFlags set how coders are timed, or judge figures that only timing gives.
var speedFlags = append([]string{
	"samples", "time",
	"threshold", "encode-threshold", "decode-threshold", "allocs-threshold", "memory-threshold",
	"budget", "max-time",
}, needFlags...)

// refuseRepeats refuses a flag that holds one value and is in args twice, since
// the parser would keep only the last.
func refuseRepeats(flags *pflag.FlagSet, args []string) error {
	scan := pflag.NewFlagSet("", pflag.ContinueOnError)
	scan.AddFlagSet(flags)
	seen := map[string]bool{}
	return scan.ParseAll(args, func(f *pflag.Flag, _ string) error {
		_, isList := f.Value.(pflag.SliceValue)
		if seen[f.Name] && !isList {
			return fmt.Errorf("--%s is given twice, and takes one value", f.Name)
		}
		seen[f.Name] = true
		return nil
	})
}

// refuseTyped refuses the first of the named flags that was typed.
func refuseTyped(flags *pflag.FlagSet, reason string, names ...string) error {
	i := slices.IndexFunc(names, flags.Changed)
	if i < 0 {
		return nil
	}
	return fmt.Errorf("--%s has no effect: %s", names[i], reason)
}

// refuseOverridden refuses the flags that other settings cancel. It needs no
// plugin, so it can run before any build.
func refuseOverridden(flags *pflag.FlagSet, sizeOnly bool) error {
	switch {
	case flags.Changed("baseline"):
		return refuseTiming(flags, "nothing is timed with --baseline")
	case sizeOnly:
		return refuseTiming(flags, "nothing is timed with --size-only")
	case flags.Changed("encode-threshold") && flags.Changed("decode-threshold"):
		return refuseTyped(flags, "each direction has a threshold of its own", "threshold")
	}
	return nil
}

// refuseTiming refuses the flags that ask for timing, in a command that does none.
func refuseTiming(flags *pflag.FlagSet, reason string) error {
	if flags.Changed("size-only") && flags.Lookup("size-only").Value.String() == "false" {
		return errors.New("--size-only=false has no effect: " + reason)
	}
	return refuseTyped(flags, reason, speedFlags...)
}

// refuseIdleRules refuses the flags of a check that its form cannot heed.
func refuseIdleRules(flags *pflag.FlagSet, o harness.CheckOptions) error {
	var errs []error
	if o.Ref == "" {
		errs = append(errs, refuseTyped(flags, "only --base-ref shows which of its entries are new", "accept"))
	}
	if o.Baseline != "" {
		errs = append(errs, refuseTyped(flags, "a baseline holds no streams", "compatible"))
	}
	if !o.Suite.Instructions {
		errs = append(errs, refuseTyped(flags, "it needs --instructions", "instructions-threshold", "counter"))
	}
	return errors.Join(errs...)
}

// refuseWithoutCoders refuses the flags that only coders heed, if there are none.
func refuseWithoutCoders(flags *pflag.FlagSet, plugins []*results.Plugin) error {
	isCoder := func(p *results.Plugin) bool { return !p.Estimator }
	if slices.ContainsFunc(plugins, isCoder) {
		return nil
	}
	reason := "it is for coders, and every plugin is an estimator"
	return refuseTyped(flags, reason, append([]string{"block", "records", "instructions", "compatible"}, speedFlags...)...)
}

// refuseIdleSeed refuses a seed where nothing is drawn by chance.
func refuseIdleSeed(cmd *cobra.Command, suite *configs.Suite, plugins []*results.Plugin) error {
	trains := func(p *results.Plugin) bool { return p.Params["dict"] == "train" }
	if cmd.Name() == "pick" || suite.Subset > 0 || slices.ContainsFunc(plugins, trains) {
		return nil
	}
	return refuseTyped(cmd.Flags(), "it is for --subset and dict=train; a generator takes seed=", "seed")
}

// refuseWithoutSpeeds refuses the flags that choose by speed, for a stored run that has none.
func refuseWithoutSpeeds(flags *pflag.FlagSet, run *results.Run) error {
	if run.Timed() {
		return nil
	}
	return refuseTyped(flags, "the run has no speeds", speedFlags...)
}
