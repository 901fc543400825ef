package harness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/entrobench/entrobench/harness/dataset"
	"github.com/entrobench/entrobench/harness/process"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// Small files share processes, because a start would cost more than their
// coding, and are timed in rotation, because the CPU learns one small input.
const (
	smallFile     = 64 << 10
	maxBatchFiles = 256
)

// A Pair is a cell that has yet to be measured.
type Pair struct {
	Plugin *Plugin
	File   *dataset.File
}

// A task is a cell being measured.
type task struct {
	*results.Cell
	file   *dataset.File
	stream string // the encoded file
	// twins are the same file with other kinds of symbol. A coder sees only bytes, so one measurement serves them all.
	twins []*dataset.File
	// took is how long the untimed calls took, for setting time limits.
	took time.Duration
	// varies says that the encoder's size differs from call to call, and its output is sound all the same.
	varies bool
}

// A job is one plugin on one large file or a batch of small ones.
type job struct {
	plugin *Plugin
	tasks  []*task
	// wanted is the number of samples to take in each direction, once the first is in.
	wanted [2]int
	// coldServes says, by direction, that the cold pass is the sample: a warm one proved no faster, or came from a cache.
	coldServes [2]bool
	// probed says, by direction, that the coder has been tested for a cache.
	probed [2]bool
}

var directions = []wire.Direction{wire.Direction_ENCODE, wire.Direction_DECODE}

// Pairs returns every plugin on every file, file by file.
func Pairs(plugins []*Plugin, files []*dataset.File) []Pair {
	pairs := make([]Pair, 0, len(plugins)*len(files))
	for _, f := range files {
		for _, p := range plugins {
			pairs = append(pairs, Pair{p, f})
		}
	}
	return pairs
}

// NewCell returns a pair's cell, before any measurement.
func (h *Host) NewCell(p Pair) *results.Cell {
	c := &results.Cell{Plugin: &p.Plugin.Plugin, File: &p.File.File, Machine: h.Machine, Side: p.Plugin.Side, Status: results.OK, Kind: results.Estimate}
	if !p.Plugin.Estimator {
		c.Kind, c.Block = results.Coded, int64(h.Suite.Block)
	}
	return c
}

func (h *Host) newTask(p Pair) *task { return &task{Cell: h.NewCell(p), file: p.File} }

// batch groups pairs into jobs, in their order.
func (h *Host) batch(pairs []Pair) []*job {
	var jobs []*job
	filling := map[*Plugin]*job{}
	type coding struct {
		plugin *Plugin
		path   string
	}
	coded := map[coding]*task{}
	for _, p := range pairs {
		if first := coded[coding{p.Plugin, p.File.Path}]; first != nil && !p.Plugin.Estimator {
			first.twins = append(first.twins, p.File)
			continue
		}
		j := filling[p.Plugin]
		if small := p.File.Bytes <= smallFile; !small || j == nil || len(j.tasks) == maxBatchFiles {
			j = &job{plugin: p.Plugin}
			if jobs = append(jobs, j); small {
				filling[p.Plugin] = j
			}
		}
		t := h.newTask(p)
		j.tasks, coded[coding{p.Plugin, p.File.Path}] = append(j.tasks, t), t
	}
	return jobs
}

func (j *job) bytes() (n int64) {
	for _, t := range j.tasks {
		n += t.File.Bytes
	}
	return n
}

// alone returns a job for each task, to find which one a batch failed on.
func (j *job) alone() []*job {
	jobs := make([]*job, len(j.tasks))
	for i, t := range j.tasks {
		t.Encode, t.Decode = nil, nil
		jobs[i] = &job{plugin: j.plugin, tasks: []*task{t}}
	}
	return jobs
}

// live returns the tasks that have neither failed nor been skipped.
func live(tasks []*task) []*task {
	return slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return t.Status != results.OK })
}

// end records why a task has no result.
func (t *task) end(err error) {
	// What a plugin does on a file that changes under it is not its fault.
	if changed := t.file.Unchanged(); changed != nil {
		err = changed
	}
	t.Status, t.Error = results.Failed, err.Error()
	if skip, ok := errors.AsType[*process.Skip](err); ok {
		t.Status, t.Error = results.Skipped, skip.Reason
	}
	t.EncodedBytes, t.Encode, t.Decode, t.Warm = 0, nil, nil, false
	t.Rate, t.Values, t.Details, t.Notes = nil, nil, nil, nil
}

func skipf(format string, args ...any) error {
	return &process.Skip{Reason: fmt.Sprintf(format, args...)}
}

// close frees the task's stream.
func (t *task) close() {
	if t.stream != "" {
		_ = os.Remove(t.stream) // the whole folder goes at the end
	}
}

// finish closes the task, and gives emit a cell for each kind of symbol.
func (t *task) finish(emit func(*results.Cell) error) error {
	t.close()
	if err := t.file.Unchanged(); err != nil {
		t.end(err)
	}
	for _, f := range t.files() {
		cell := *t.Cell
		cell.File = &f.File
		if err := scan(context.Background(), f); err != nil { // admit has read the file, so this does not
			(&task{Cell: &cell, file: f}).end(err)
		}
		if err := emit(&cell); err != nil {
			return err
		}
	}
	return nil
}

func (t *task) files() []*dataset.File { return append([]*dataset.File{t.file}, t.twins...) }

// scan reads a file, once. A kind of symbol that does not suit it is a skip.
func scan(ctx context.Context, f *dataset.File) error {
	err := f.Scan(ctx)
	if dataset.NoSymbols(err) {
		return skipf("%v", err)
	}
	return err
}

func (t *task) samples(d wire.Direction) *[]results.Sample {
	if d == wire.Direction_ENCODE {
		return &t.Encode
	}
	return &t.Decode
}
