package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/harness/internal/series"
	"github.com/entrobench/entrobench/results"
)

// A Job is a batch that is being measured.
type Job struct {
	Plugin *resolve.Plugin
	// First holds, by direction, the process of the round trip if its passes can count. See Sampler.Size.
	First [len(results.Directions)]*series.Process
	// Peak is the most memory that the coder took in a timed round trip, or 0.
	Peak  int64
	tasks []*task
}

// A task is one file of a job.
type task struct {
	*results.Cell
	file  *dataset.File
	twins []*dataset.File
	cuts  *dataset.Cuts
	// stream is the path of the encoded file, and streamBytes its size.
	stream      string
	streamBytes int64
	// took is how long the untimed calls took, for setting time limits.
	took time.Duration
	// varies says that the encoder's size differs from call to call, and its output is sound all the same.
	varies bool
}

// NewJob returns a batch's job, before any measurement.
func NewJob(batch plan.Batch, machine *results.Machine) *Job {
	j := &Job{Plugin: batch[0].Plugin}
	for _, item := range batch {
		j.tasks = append(j.tasks, &task{Cell: item.Cell(machine), file: item.File, twins: item.Twins})
	}
	return j
}

func (j *Job) String() string {
	text := j.Plugin.Label + " on " + j.tasks[0].File.Name
	if len(j.tasks) > 1 {
		text += fmt.Sprintf(" and %d more", len(j.tasks)-1)
	}
	return j.Plugin.Workload.Qualify(text)
}

// Cells returns the cell of each file, as it stands.
func (j *Job) Cells() (cells []*results.Cell) {
	for _, t := range j.tasks {
		cells = append(cells, t.Cell)
	}
	return cells
}

// Bytes is the size of the job's files.
func (j *Job) Bytes() (n int64) {
	for _, t := range j.tasks {
		n += t.File.Bytes
	}
	return n
}

// Partition splits a job that has its sizes into the files that can be timed, and the rest. Either may be nil.
func (j *Job) Partition() (timeable, rest *Job) {
	add := func(to *Job, t *task) *Job {
		if to == nil {
			to = &Job{Plugin: j.Plugin, Peak: j.Peak}
		}
		to.tasks = append(to.tasks, t)
		return to
	}
	for _, t := range j.tasks {
		if t.Status == results.OK && t.Kind == results.Coded && t.File.Bytes > 0 {
			timeable = add(timeable, t)
		} else {
			rest = add(rest, t)
		}
	}
	if rest == nil {
		return j, nil
	}
	return timeable, rest
}

// Split returns jobs of at most that many files each.
func (j *Job) Split(files int) (jobs []*Job) {
	for tasks := range slices.Chunk(j.tasks, files) {
		jobs = append(jobs, &Job{Plugin: j.Plugin, Peak: j.Peak, tasks: tasks})
	}
	return jobs
}

// Fail records why the job has no results.
func (j *Job) Fail(err error) {
	for _, t := range j.tasks {
		t.end(err)
	}
}

// Finish frees the job's streams, and returns a cell for each file and kind of symbol.
func (j *Job) Finish() (cells []*results.Cell) {
	for _, t := range j.tasks {
		t.close()
		if err := t.file.Unchanged(); err != nil {
			t.end(err)
		}
		if j.ignoresThreads(t.Cell) {
			t.Notes = append(t.Notes, "it ignores threads, and codes on one")
		}
		for _, f := range t.files() {
			cells = append(cells, t.cellFor(f))
		}
	}
	return cells
}

// ignoresThreads goes by what the plugin declares. A user's plugin may use threads undeclared, and a tool cannot declare them, so their CPU time counts too.
func (j *Job) ignoresThreads(c *results.Cell) bool {
	const severalCores = 1.2
	if c.Threads <= 1 || c.Status != results.OK || j.Plugin.Estimator || j.Plugin.Threaded {
		return false
	}
	if j.Plugin.BuiltIn() && !j.Plugin.Spawns {
		return true // in short calls, the runtime's own threads could pass for the coder's
	}
	for _, d := range results.Directions {
		cpu, wall := results.Median(c.Samples(d), results.CPUTime), results.Median(c.Samples(d), results.MeanTime)
		if cpu == nil && j.Plugin.Spawns || cpu != nil && *cpu > severalCores**wall {
			return false
		}
	}
	return true
}

// cellFor returns the task's result under one kind of symbol.
func (t *task) cellFor(f *dataset.File) *results.Cell {
	cell := *t.Cell
	cell.File = &f.File
	if err := f.ScanError(); err != nil {
		twin := task{Cell: &cell, file: f}
		twin.end(asSkip(err))
	}
	return &cell
}

func (t *task) files() []*dataset.File { return append([]*dataset.File{t.file}, t.twins...) }

// checksum is that of the file's bytes. A kind of symbol that refused the file unread has none.
func (t *task) checksum() (sum string) {
	for _, f := range t.files() {
		sum = cmp.Or(sum, f.SHA256)
	}
	return sum
}

// scan reads a file, once.
func scan(ctx context.Context, f *dataset.File) error { return asSkip(f.Scan(ctx)) }

// asSkip makes a skip of the error that a kind of symbol does not suit a file.
func asSkip(err error) error {
	if dataset.NoSymbols(err) {
		return skipf("%v", err)
	}
	return err
}

func isSkip(err error) bool {
	_, skipped := errors.AsType[*process.Skip](err)
	return skipped
}

func skipf(format string, args ...any) error {
	return &process.Skip{Reason: fmt.Sprintf(format, args...)}
}

// live returns the tasks that have neither failed nor been skipped.
func live(tasks []*task) []*task {
	return slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return t.Status != results.OK })
}

// end records why a task has no result, and drops what was measured.
func (t *task) end(err error) {
	// What a plugin does on a file that changes under it is not its fault.
	if changed := t.file.Unchanged(); changed != nil {
		err = changed
	}
	*t.Cell = results.Cell{
		Plugin:   t.Plugin,
		File:     t.File,
		Machine:  t.Machine,
		Workload: t.Workload,
		Side:     t.Side,
		Kind:     t.Kind,
		Status:   results.Failed,
		Error:    err.Error(),
	}
	if skip, ok := errors.AsType[*process.Skip](err); ok {
		t.Status, t.Error = results.Skipped, skip.Reason
	}
}

// close frees the task's stream.
func (t *task) close() {
	if t.stream != "" {
		_ = os.Remove(t.stream) // the whole folder goes at the end
	}
}
