package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/harness"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show"
)

// accepted returns the stored sizes, or none if there is no baseline yet.
func (f checkForm) accepted() (*results.Baseline, error) {
	none := &results.Baseline{Run: &results.Run{}}
	if f.baseline == "" {
		return none, nil
	}
	if f.update {
		if err := checkWritable(f.baseline); err != nil {
			return nil, fmt.Errorf("cannot write the baseline %s: %w", f.baseline, err)
		}
	}
	text, err := os.ReadFile(f.baseline)
	switch {
	case errors.Is(err, fs.ErrNotExist) && f.update:
		return none, nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%w; --update creates it", err)
	case err != nil:
		return nil, err
	}
	baseline, err := results.ReadBaseline(text, f.update)
	if err != nil {
		return nil, fmt.Errorf("the baseline %s: %w", f.baseline, err)
	}
	return baseline, nil
}

// suits refuses plugins whose sizes would be mistaken for the baseline's, or push those out of it.
func (f checkForm) suits(baseline *results.Baseline, plugins []*harness.Plugin, missing []string) error {
	if !f.update {
		if err := baseline.Renamed(harness.Records(plugins)); err != nil {
			return fmt.Errorf("%s: %w, or give --update to accept the new sizes", f.baseline, err)
		}
		return nil
	}
	for _, p := range baseline.Plugins() {
		if slices.Contains(missing, p.Name) {
			return fmt.Errorf("%s has sizes of %s, which this machine lacks, and --update would drop them; name the plugins with -p", f.baseline, p.Name)
		}
	}
	return nil
}

// accept shows what changed and replaces the baseline, unless a cell failed or
// the sizes are the same.
func (f checkForm) accept(cmd *cobra.Command, baseline *results.Baseline, check *results.Check, out *output) error {
	if check.Side(results.Head).Failures() > 0 {
		cmd.PrintErrln("the baseline is as it was: a failed cell cannot be accepted")
		return errors.Join(out.write(cmd, show.Check(check)), errFailed)
	}
	update, err := baseline.Accept(check)
	if err != nil {
		return fmt.Errorf("the baseline is as it was: %w", err)
	}
	for _, label := range update.Kept {
		cmd.PrintErrln(show.Printable(label), "cannot run here, so its stored sizes are kept")
	}
	if update.Changed {
		var text bytes.Buffer
		if err := update.Write(&text); err != nil {
			return err
		}
		if err := replaceFile(f.baseline, text.Bytes()); err != nil {
			return err
		}
	}
	return out.write(cmd, show.Accepted(check))
}
