package harness

import (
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
	// took is how long the untimed calls took, for setting time limits.
	took time.Duration
	// varies says that the encoder's output differs from call to call, and is sound all the same.
	varies bool
}

// A job is one plugin on one large file or a batch of small ones.
type job struct {
	plugin *Plugin
	tasks  []*task
	// wanted is the number of samples to take in each direction, once the first is in.
	wanted [2]int
	// coldServes says, by direction, that a warm pass proved no faster than the cold one.
	coldServes [2]bool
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
	for _, p := range pairs {
		j := filling[p.Plugin]
		if small := p.File.Bytes <= smallFile; !small || j == nil || len(j.tasks) == maxBatchFiles {
			j = &job{plugin: p.Plugin}
			if jobs = append(jobs, j); small {
				filling[p.Plugin] = j
			}
		}
		j.tasks = append(j.tasks, h.newTask(p))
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

// close frees the task's stream and returns its finished cell.
func (t *task) close() *results.Cell {
	if t.stream != "" {
		_ = os.Remove(t.stream) // the whole folder goes at the end
	}
	if err := t.file.Unchanged(); err != nil {
		t.end(err)
	}
	return t.Cell
}

func (t *task) samples(d wire.Direction) *[]results.Sample {
	if d == wire.Direction_ENCODE {
		return &t.Encode
	}
	return &t.Decode
}
