package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/adrg/xdg"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/harness"
	"github.com/entrobench/entrobench/results/show"
	"github.com/entrobench/entrobench/sdk/spec"
	"github.com/entrobench/entrobench/sdk/verify"
)

type verifier struct {
	*cobra.Command
	checks []verify.Check
	inputs [][]byte
}

func verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify SPEC...",
		Short: "Test a plugin on awkward inputs and damaged streams",
		Args:  cobra.MinimumNArgs(1),
	}
	addSuiteFlags(cmd)
	addBuildFlag(cmd)
	var names []string
	for _, c := range verify.Checks {
		names = append(names, c.Name)
	}
	only := cmd.Flags().String("only", "", "run one `check`: "+strings.Join(names, ", "))
	input := cmd.Flags().String("input", "", "`file` to use in place of the checks' own inputs")
	cmd.Flags().Duration("timeout", 0, "limit for one call (default: 10s, plus 200s per MB)")
	cmd.Flags().String("memory-limit", "", "most memory for the plugin, as a `size` (default: 1GiB)")
	complete(cmd, "only", names)

	cmd.RunE = func(cmd *cobra.Command, specs []string) error {
		v := verifier{Command: cmd, checks: verify.Checks}
		if i := slices.Index(names, *only); i >= 0 {
			v.checks = v.checks[i : i+1]
		} else if *only != "" {
			return spec.Unknown("check", *only, names)
		}
		if *input != "" {
			data, err := os.ReadFile(*input)
			if v.inputs = [][]byte{data}; err != nil {
				return err
			}
		}
		return withHost(cmd, nil, func(s session) error {
			s.Suite.Plugins, s.Suite.PluginDir, s.PreferEncoders = specs, "", true
			plugins, err := s.Plugins(cmd.Context())
			s.progress.clear()
			for _, p := range plugins {
				err = errors.Join(err, v.verify(s, p))
			}
			return err
		})
	}
	return cmd
}

func (v verifier) printf(format string, args ...any) {
	_, _ = fmt.Fprintln(v.OutOrStdout(), show.Printable(fmt.Sprintf(format, args...)))
}

func (v verifier) verify(s session, p *harness.Plugin) error {
	v.printf("%s", p.Label)
	subject := s.Subject(v.Context(), p)
	var results []verify.Result
	for _, check := range v.checks {
		if !check.Applies(subject) {
			continue
		}
		r := check.Run(subject, v.inputs...)
		results = append(results, r)
		switch {
		case v.Context().Err() != nil:
			return v.Context().Err()
		case r.Err != nil:
			v.printf("  FAIL  %-12s %v", check.Name, r.Err)
			return v.save(p, check, r.Input)
		case r.Skipped != nil && r.Coded == 0:
			v.printf("  skip  %-12s %v", check.Name, r.Skipped)
		case r.Skipped != nil:
			v.printf("  ok    %-12s %s; skipped others: %v", check.Name, english.Plural(r.Passed, "input", ""), r.Skipped)
		default:
			v.printf("  ok    %-12s %s", check.Name, english.Plural(r.Passed, "input", ""))
		}
	}
	if reason := verify.Untested(results); reason != nil {
		return fmt.Errorf("nothing was verified: %s skipped every input that has data: %w", p.Label, reason)
	}
	return nil
}

func (v verifier) save(p *harness.Plugin, check verify.Check, input []byte) error {
	if input == nil {
		return errFailed
	}
	path, err := check.Save(filepath.Join(xdg.StateHome, "entrobench", "verify"), input)
	if err != nil {
		return err
	}
	again := []string{"entrobench", "verify", p.Typed(), "--only", check.Name, "--input", path}
	for _, name := range []string{"config", "build", "timeout", "memory-limit"} {
		if f := v.Flag(name); f.Changed {
			again = append(again, "--"+name, f.Value.String())
		}
	}
	dirs, _ := v.Flags().GetStringArray("plugin-dirs")
	for _, dir := range dirs {
		again = append(again, "--plugin-dirs", dir)
	}
	v.printf("The smallest failing input found has %s. To repeat:", english.Plural(len(input), "byte", ""))
	v.printf("  %s", shellescape.QuoteCommand(again))
	return errFailed
}
