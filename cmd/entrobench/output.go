package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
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

func (o *output) addNeeds(cmd *cobra.Command) {
	cmd.Flags().Float64Var(&o.needs.Link, "link-speed", 0, "rank coders by the time to encode, transfer at this many `MB/s`, and decode")
	cmd.Flags().Float64Var(&o.needs.MinEncode, "min-encode", 0, "pick among coders that encode at this many `MB/s` or more")
	cmd.Flags().Float64Var(&o.needs.MinDecode, "min-decode", 0, "pick among coders that decode at this many `MB/s` or more")
}

// check refuses, before a long run, what write would fail on after it. No
// export may replace one of the command's own files, or stored results.
func (o *output) check(own ...string) error {
	if !slices.Contains(o.formats, o.format) {
		return spec.Unknown("format", o.format, o.formats)
	}
	if !(min(o.needs.Link, o.needs.MinEncode, o.needs.MinDecode) >= 0) {
		return errors.New("a speed cannot be negative")
	}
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
		if err := checkWritable(path); err != nil {
			return fmt.Errorf("--export %s: %w", export, err)
		}
		own = append(own, path)
	}
	return nil
}

func samePath(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
	}
	absA, errA := filepath.Abs(a)
	absB, errB := filepath.Abs(b)
	return errA == nil && errB == nil && absA == absB
}

func checkWritable(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		probe, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return err
		}
		return errors.Join(probe.Close(), os.Remove(path))
	}
	if !info.Mode().IsRegular() && !info.IsDir() {
		return nil // such as /dev/stderr
	}
	if _, err := results.ReadFile(path); err == nil {
		return errors.New("that is a results file, which is never replaced")
	}
	probe, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return probe.Close()
}

func (o *output) write(cmd *cobra.Command, s show.Subject) (err error) {
	if s, err = show.WithNeeds(s, o.needs); err != nil {
		return err
	}
	for _, export := range o.exports {
		format, path, _ := strings.Cut(export, "=")
		var text bytes.Buffer
		if failed := show.Write(&text, format, s); failed != nil {
			err = errors.Join(err, failed)
		} else {
			err = errors.Join(err, os.WriteFile(path, text.Bytes(), 0o666))
		}
	}
	return errors.Join(err, show.Write(cmd.OutOrStdout(), o.format, s))
}
