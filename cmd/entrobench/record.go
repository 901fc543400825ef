package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"time"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness"
	"github.com/entrobench/entrobench/results"
)

// A measurement gives each pair's cell to emit when it is done.
type measurement func(ctx context.Context, pairs []harness.Pair, emit func(*results.Cell) error) error

// record writes run to the results file, and adds the measured cells to both.
func (s session) record(ctx context.Context, run *results.Run, pairs []harness.Pair, to *resultsFile, measure measurement) (err error) {
	s.hideHome(run, pairs)
	left, err := s.resume(ctx, run, pairs, to)
	if err != nil {
		return fmt.Errorf("cannot resume %s: %w", to.path, err)
	}
	w, file, err := to.start(ctx, run)
	if err != nil {
		run.Cells = nil
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	s.progress.printf("results: %s", to.path)
	const mostReported = 20
	failures := 0
	s.progress.expect(len(left))
	err = measure(ctx, left, func(c *results.Cell) error {
		c.HideHome()
		if c.Status == results.Failed {
			if failures++; failures <= mostReported {
				s.progress.printf("%s failed on %s: %s", c.Plugin.Label, c.File.Name, c.Error)
			}
		}
		s.progress.step()
		run.Cells = append(run.Cells, c)
		return w.Write(c)
	})
	s.progress.clear()
	place := make(map[results.Key]int, len(pairs))
	for i, p := range pairs {
		place[s.NewCell(p).Key()] = i
	}
	slices.SortStableFunc(run.Cells, func(a, b *results.Cell) int { return place[a.Key()] - place[b.Key()] })
	return err
}

// hideHome gives the header, plugins and files the names that they are stored
// under, so that they pair with stored cells.
func (s session) hideHome(run *results.Run, pairs []harness.Pair) {
	planned := &results.Run{Header: run.Header}
	for _, p := range pairs {
		planned.Cells = append(planned.Cells, s.NewCell(p))
	}
	planned.HideHome()
	run.Header = planned.Header
}

// resume adds the earlier cells that still hold to run, and returns the pairs that are left.
func (s session) resume(ctx context.Context, run *results.Run, pairs []harness.Pair, from *resultsFile) ([]harness.Pair, error) {
	earlier, err := from.earlier()
	if earlier == nil {
		return pairs, err
	}
	kind := func(r *results.Run) []any {
		if r.Shard == nil {
			return []any{r.Threads, r.SizeOnly, r.Gate, r.Over}
		}
		return []any{r.Threads, r.SizeOnly, r.Shard.Number, r.Shard.Of}
	}
	if !reflect.DeepEqual(kind(earlier), kind(run)) {
		return nil, errors.New("it was made by another command, or with another --threads, --size-only or --shard")
	}
	var plugins []*results.Plugin
	for _, p := range pairs {
		plugins = append(plugins, &p.Plugin.Plugin)
	}
	if err := earlier.Renamed(slices.Compact(plugins)); err != nil {
		return nil, err
	}
	kept, left, err := s.Resume(ctx, pairs, earlier.Cells)
	if err == nil {
		run.Cells = kept
		s.progress.printf("resuming: %d of %d cells are done", len(kept), len(pairs))
	}
	return left, err
}

// header describes a run of these pairs.
func (s session) header(ctx context.Context, pairs []harness.Pair) results.Header {
	h := results.Header{
		Format:     results.Format,
		Entrobench: version(),
		Started:    time.Now().UTC().Truncate(time.Millisecond), // fine enough to order quick runs
		Command:    []string{"entrobench"},
		Machine:    s.Machine,
		Threads:    s.Suite.Threads,
		SizeOnly:   s.Suite.SizeOnly,
		Datasets:   map[string]int{},
		Planned:    len(pairs),
		Commit:     harness.Commit(ctx, pairs),
	}
	for _, arg := range os.Args[1:] {
		h.Command = append(h.Command, configs.Redact(arg))
	}
	seen := map[string]bool{}
	for _, p := range pairs {
		if !seen[p.File.Name] {
			seen[p.File.Name] = true
			h.Datasets[p.File.Dataset]++
		}
	}
	return h
}
