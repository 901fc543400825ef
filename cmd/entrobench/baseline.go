package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show"
)

// accepted returns the baseline's cells as the base side, without their speeds,
// which come from another job.
func (f checkForm) accepted() (*results.Run, error) {
	if f.baseline == "" {
		return &results.Run{}, nil
	}
	run, err := results.ReadFile(f.baseline)
	switch {
	case errors.Is(err, fs.ErrNotExist) && f.update:
		return &results.Run{}, nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%w; --update creates it", err)
	case err != nil:
		return nil, err
	case len(run.Cells) < run.Planned && !f.update:
		return nil, fmt.Errorf("the baseline %s has only %d of its %d cells; --update writes it again", f.baseline, len(run.Cells), run.Planned)
	case run.Gate != nil:
		run = run.Side(results.Head)
	}
	for _, c := range run.Cells {
		c.Side, c.Encode, c.Decode = results.Base, nil, nil
	}
	return run, nil
}

// accept shows what changed and replaces the baseline, unless a cell failed or
// the sizes are the same.
func (f checkForm) accept(cmd *cobra.Command, check *results.Check, out *output) error {
	head := check.Side(results.Head)
	if head.Failures() > 0 {
		cmd.PrintErrln("the baseline is as it was: a failed cell cannot be accepted")
		return errors.Join(out.write(cmd, show.Check(check)), errFailed)
	}
	if !slices.ContainsFunc(head.Cells, func(c *results.Cell) bool { return c.Status == results.OK }) {
		return errors.New("the baseline is as it was: no cell has a result")
	}
	if slices.ContainsFunc(check.Findings, func(f *results.Finding) bool { return f.Outcome != results.Same || f.Old == nil }) {
		var text bytes.Buffer
		if err := head.Write(&text); err != nil {
			return err
		}
		if err := replaceFile(f.baseline, text.Bytes()); err != nil {
			return err
		}
	}
	return out.write(cmd, show.Accepted(check))
}
