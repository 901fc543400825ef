package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/harness"
	"github.com/entrobench/entrobench/results/show"
	"github.com/entrobench/entrobench/sdk/verify"
)

func verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify SPEC...",
		Short: "Test a plugin on awkward inputs and damaged streams",
		Args:  cobra.MinimumNArgs(1),
	}
	addSuiteFlags(cmd)
	addBuildFlag(cmd)
	var o harness.VerifyOptions
	cmd.Flags().StringVar(&o.Only, "only", "", "run one `check`: "+strings.Join(verify.Names(), ", "))
	input := cmd.Flags().String("input", "", "`file` to use in place of the checks' own inputs")
	cmd.Flags().Duration("timeout", 0, "limit for one call (default: 10s, plus 200s per MB)")
	cmd.Flags().String("memory-limit", "", "most memory for the plugin, as a `size` (default: 1GiB)")
	complete(cmd, "only", verify.Names())

	cmd.RunE = func(cmd *cobra.Command, specs []string) (err error) {
		if *input != "" {
			data, err := os.ReadFile(*input)
			if err != nil {
				return err
			}
			o.Inputs = [][]byte{data}
		}
		if o.Options, err = newOptions(cmd, nil); err != nil {
			return err
		}
		o.Suite.Plugins, o.Suite.PluginDir = specs, ""
		report := &verifyReport{Command: cmd}
		o.Each = report.add
		_, err = harness.Verify(cmd.Context(), o)
		return errors.Join(report.err, err)
	}
	return cmd
}

// A verifyReport prints each result as it comes.
type verifyReport struct {
	*cobra.Command
	// label is that of the plugin whose results are being printed.
	label string
	err   error
}

func (r *verifyReport) printf(format string, args ...any) {
	stderrProgress().clear()
	_, _ = fmt.Fprintln(r.OutOrStdout(), show.Printable(fmt.Sprintf(format, args...)))
}

func (r *verifyReport) add(v harness.Verified) {
	if v.Label != r.label {
		r.label = v.Label
		r.printf("%s", v.Label)
	}
	passed := english.Plural(v.Passed, "input", "")
	switch {
	case v.Err != nil:
		r.printf("  FAIL  %-12s %v", v.Check.Name, v.Err)
		r.err = errors.Join(r.err, r.saveFailure(v))
	case v.Skipped != nil && v.Coded == 0:
		r.printf("  skip  %-12s %v", v.Check.Name, v.Skipped)
	case v.Skipped != nil:
		r.printf("  ok    %-12s %s; skipped others: %v", v.Check.Name, passed, v.Skipped)
	default:
		r.printf("  ok    %-12s %s", v.Check.Name, passed)
	}
}

// saveFailure keeps the failing input, and prints the command that repeats it.
func (r *verifyReport) saveFailure(v harness.Verified) error {
	if v.Input == nil {
		return errFailed
	}
	path, err := v.Check.Save(filepath.Join(stateFolder(), "verify"), v.Input)
	if err != nil {
		return err
	}
	again := []string{"entrobench", "verify", v.Spec, "--only", v.Check.Name, "--input", path}
	again = append(again, given(r.Flags(), "only", "input")...)
	r.printf("The smallest failing input found has %s. To repeat:", english.Plural(len(v.Input), "byte", ""))
	r.printf("  %s", shellescape.QuoteCommand(again))
	return errFailed
}
