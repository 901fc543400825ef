package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show"
	"github.com/entrobench/entrobench/sdk/spec"
)

// output is where a command shows its subject.
type output struct {
	format  string
	exports []string // each FORMAT=FILE
	formats []string
	needs   results.Needs
}

// addOutputFlags offers the formats that suit subjects like this one.
func addOutputFlags(cmd *cobra.Command, like ...show.Subject) *output {
	o := &output{formats: show.Formats(like...)}
	cmd.Flags().StringVar(&o.format, "format", "table", "`format` of standard output: "+strings.Join(o.formats, ", "))
	cmd.Flags().StringArrayVar(&o.exports, "export", nil, "also write `FORMAT=FILE`; repeatable")
	complete(cmd, "format", o.formats)
	return o
}

func (o *output) addNeeds(cmd *cobra.Command) { addNeedFlags(cmd.Flags(), &o.needs) }

// check refuses, before a long run, what write would fail on after it. No export
// may go to one of the command's own files, even if that is empty or a report.
func (o *output) check(own ...string) error {
	if !slices.Contains(o.formats, o.format) {
		return spec.Unknown("format", o.format, o.formats)
	}
	own = append(slices.Clip(own), "/dev/stdin")
	chosen := []string{o.format}
	for _, export := range o.exports {
		format, path, _ := strings.Cut(export, "=")
		switch {
		case path == "":
			return fmt.Errorf("--export %s: write FORMAT=FILE, such as json=out.json", export)
		case !slices.Contains(o.formats, format):
			return spec.Unknown("format", format, o.formats)
		case slices.ContainsFunc(own, func(other string) bool { return samePath(path, other) }):
			return fmt.Errorf("--export %s would replace a file that this command uses", export)
		}
		if err := checkExport(path); err != nil {
			return fmt.Errorf("--export %s: %w", export, err)
		}
		own = append(own, path)
		chosen = append(chosen, format)
	}
	return checkNeeds(o.needs, chosen)
}

func checkNeeds(needs results.Needs, formats []string) error {
	if err := needs.Validate(); err != nil {
		return err
	}
	if needs != (results.Needs{}) && !slices.ContainsFunc(formats, show.AnswersNeeds) {
		return errors.New("floors, a link speed and prices have no effect: " +
			"only the formats table, markdown and json show the choice")
	}
	return nil
}

// write shows the subject on standard output and in each export.
func (o *output) write(cmd *cobra.Command, s show.Subject) error {
	s, err := show.WithNeeds(s, o.needs)
	if err != nil {
		return err
	}
	stderrProgress().clear()
	ctx := cmd.Context()
	if ctx.Err() != nil {
		ctx = context.WithoutCancel(ctx) // an interrupted run still shows what it has
	}
	return untilInterrupted(ctx, func() error {
		var errs []error
		for _, export := range o.exports {
			errs = append(errs, exportSubject(export, s))
		}
		errs = append(errs, show.Write(cmd.OutOrStdout(), o.format, s))
		return errors.Join(errs...)
	})
}

// exportSubject carries out one FORMAT=FILE.
func exportSubject(export string, s show.Subject) error {
	format, path, _ := strings.Cut(export, "=")
	content, err := show.Export(format, s)
	if err == nil {
		err = writeExport(path, content)
	}
	if err != nil {
		return fmt.Errorf("--export %s: %w", export, err)
	}
	return nil
}
