package harness

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/harness/internal/schedule"
	"github.com/entrobench/entrobench/results"
)

// newRun returns a run without cells, and the pairs to measure into it.
func (s *session) newRun(ctx context.Context, plugins []*resolve.Plugin, files []*dataset.File) (*results.Run, []plan.Pair) {
	pairs := plan.Pairs(plan.Sweep(plugins, plan.Workloads(s.suite)), files)
	run := &results.Run{Header: results.Header{
		Format:        results.Format,
		Entrobench:    s.Version,
		Started:       time.Now().UTC().Truncate(time.Millisecond), // fine enough to order quick runs
		Command:       slices.Clone(s.Command),
		Variables:     slices.Clone(s.Variables),
		Machine:       s.machine,
		Threads:       s.launcher.Threads,
		SweepsThreads: len(s.suite.Threads) > 1,
		SizeOnly:      s.suite.SizeOnly,
		Datasets:      map[string]int{},
		Planned:       len(pairs),
		Commit:        resolve.Commit(ctx, plugins),
	}}
	counted := map[string]bool{} // a file is there once for each kind of symbol
	for _, f := range files {
		if !counted[f.Name] {
			counted[f.Name] = true
			run.Datasets[f.Dataset]++
		}
	}
	return run, pairs
}

// record measures the pairs, and adds their cells to the run and to its file.
// It returns no run if it could not begin.
func (s *session) record(ctx context.Context, run *results.Run, pairs []plan.Pair, rule schedule.Rule) (*results.Run, error) {
	hideHome(run, pairs)
	pairs, err := s.train(ctx, pairs)
	if err != nil {
		return nil, err
	}
	left, err := s.resume(ctx, run, pairs)
	if err != nil {
		return nil, fmt.Errorf("cannot resume %s: %w", s.file.Path, err)
	}
	if err := s.saveDictionaries(pairs); err != nil {
		return nil, err
	}
	if err := s.file.Start(ctx, run); err != nil {
		return nil, err
	}
	if s.file.Path != "" {
		s.Progress.Note("results: " + s.file.Path)
	}
	s.Progress.Expect(len(left))
	scheduler := s.scheduler(rule, func(cells []*results.Cell) error {
		for _, c := range cells {
			c.HideHome()
			s.Progress.Done(c)
		}
		run.Cells = append(run.Cells, cells...)
		return s.file.Append(cells...)
	})
	err = scheduler.Measure(ctx, left)
	sortAsPlanned(run.Cells, pairs)
	return run, err
}

func (s *session) scheduler(rule schedule.Rule, emit func([]*results.Cell) error) *schedule.Scheduler {
	return &schedule.Scheduler{
		Sampler: s.bench,
		Machine: s.machine,
		Rule:    rule,
		Workers: s.workers(),
		Memory:  max(1, int64(usableMemory(s.machine)/2)),
		Now:     time.Now,
		Rand:    rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
		Status:  s.Progress.Status,
		Advance: s.Progress.Advance,
		Emit:    emit,
	}
}

// workers is the number of untimed jobs that the cores can run at once.
func (s *session) workers() int { return max(1, runtime.GOMAXPROCS(0)/s.launcher.Threads) }

// hideHome gives the header, plugins and files the names that they are stored
// under, so that they pair with stored cells.
func hideHome(run *results.Run, pairs []plan.Pair) {
	planned := &results.Run{Header: run.Header}
	for _, p := range pairs {
		planned.Cells = append(planned.Cells, p.Cell(run.Machine))
	}
	planned.HideHome()
	run.Header = planned.Header
}

func sortAsPlanned(cells []*results.Cell, pairs []plan.Pair) {
	place := make(map[results.Key]int, len(pairs))
	for i, p := range pairs {
		place[p.Key()] = i
	}
	slices.SortStableFunc(cells, func(a, b *results.Cell) int { return place[a.Key()] - place[b.Key()] })
}

// resume adds the earlier cells that still hold to the run, and returns the pairs that are left.
func (s *session) resume(ctx context.Context, run *results.Run, pairs []plan.Pair) ([]plan.Pair, error) {
	earlier, err := s.file.Earlier()
	if earlier == nil {
		return pairs, err
	}
	if !sameKind(earlier.Header, run.Header) {
		return nil, errors.New("it was made by another command, or with another --size-only or --shard")
	}
	var plugins []*results.Plugin
	for _, p := range pairs {
		plugins = append(plugins, p.Plugin.Plugin)
	}
	if err := earlier.Renamed(plugins); err != nil {
		return nil, err
	}
	kept, left, err := plan.Resume(pairs, earlier.Cells, func(f *dataset.File) {
		s.Progress.Status("reading " + f.Name)
		_ = f.Scan(ctx) // any error shows in the checksum
	})
	if err := errors.Join(ctx.Err(), err); err != nil {
		return nil, err
	}
	run.Cells = kept
	s.Progress.Note(fmt.Sprintf("resuming: %d of %d cells are done", len(kept), len(pairs)))
	return left, nil
}

// sameKind reports whether the cells of one run can stand in the other. A check's never can.
func sameKind(a, b results.Header) bool {
	part := func(h results.Header) Shard {
		if h.Shard == nil {
			return Shard{}
		}
		return Shard{h.Shard.Number, h.Shard.Of}
	}
	sameSettings := a.SizeOnly == b.SizeOnly && a.Over == b.Over
	return sameSettings && part(a) == part(b) && a.Gate == nil && b.Gate == nil && a.Search == nil
}
