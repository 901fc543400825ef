package main

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness"
	"github.com/entrobench/entrobench/harness/dataset"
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
	addMeasureFlags(cmd)
	f := cmd.Flags()
	f.Bool("size-only", false, "skip timing, and use every core")
	f.Duration("time", configs.Defaults().Time, "time under the clock for each cell")
	f.Int("samples", 0, "processes to time in each direction (default: 8, and fewer for slow calls)")
	path := f.StringP("output", "o", "", "results `file` to create (default: a new one in the user's state folder)")
	out := addOutputFlags(cmd, show.Run(&results.Run{}))

	cmd.RunE = func(cmd *cobra.Command, data []string) error {
		if err := errors.Join(checkNew(*path), out.check(*path)); err != nil {
			return err
		}
		return withHost(cmd, data, func(s session) error {
			pairs, err := s.plan(cmd, out)
			if err != nil {
				return err
			}
			run := &results.Run{Header: s.header(pairs)}
			if err = s.record(cmd.Context(), run, pairs, *path); len(run.Cells) == 0 {
				return err
			}
			if err = errors.Join(err, out.write(cmd, show.Run(run))); err == nil && run.Failures() > 0 {
				return errFailed
			}
			return err
		})
	}
	return cmd
}

// plan resolves plugins before data, so that a mistyped name costs no download.
func (s session) plan(cmd *cobra.Command, out *output) ([]harness.Pair, error) {
	plugins, err := s.Plugins(cmd.Context())
	if err != nil {
		return nil, err
	}
	files, err := s.files(cmd, out)
	return harness.Pairs(plugins, files), err
}

// files resolves the data, none of which an export may replace.
func (s session) files(cmd *cobra.Command, out *output) ([]*dataset.File, error) {
	files, err := s.Files(cmd.Context(), cmd.InOrStdin())
	if err != nil {
		return nil, err
	}
	own := []string{cmd.Flag("config").Value.String()}
	for _, f := range files {
		own = append(own, f.Path)
	}
	return files, out.check(own...)
}

// record measures the pairs into run and into a new results file.
func (s session) record(ctx context.Context, run *results.Run, pairs []harness.Pair, path string) (err error) {
	file, err := createResults(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	s.progress.printf("results: %s", file.Name())
	w, err := results.NewWriter(file, run.Header)
	if err != nil {
		return err
	}
	return s.measure(ctx, run, pairs, w.Write)
}

// measure adds the pairs' cells to run, in the order of the plan, and gives each to save as it finishes.
func (s session) measure(ctx context.Context, run *results.Run, pairs []harness.Pair, save func(*results.Cell) error) error {
	const mostReported = 20
	failures := 0
	s.progress.expect(len(pairs))
	err := s.Run(ctx, pairs, func(c *results.Cell) error {
		if c.Status == results.Failed {
			if failures++; failures <= mostReported {
				s.progress.printf("%s failed on %s: %s", c.Plugin.Label, c.File.Name, c.Error)
			}
		}
		s.progress.step()
		run.Cells = append(run.Cells, c)
		return save(c)
	})
	s.progress.clear()
	place := make(map[results.Key]int, len(pairs))
	for i, p := range pairs {
		place[s.NewCell(p).Key()] = i
	}
	slices.SortStableFunc(run.Cells, func(a, b *results.Cell) int { return place[a.Key()] - place[b.Key()] })
	return err
}
