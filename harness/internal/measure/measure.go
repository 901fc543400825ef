// Package measure takes measurements: a round trip or an estimate for a job's
// sizes, and a timer for each process. It decides nothing about when, or how many.
package measure

import (
	"context"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/harness/internal/quiet"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/harness/internal/series"
	"github.com/entrobench/entrobench/harness/internal/survey"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// A Sampler is all that a schedule needs. Bench is the real one.
type Sampler interface {
	// Size gives a job its estimate, or its verified round trip. It records faults in the
	// job's cells, and returns only the error of ctx. If timed, nothing else may run, and
	// the round trip of a slow coder also gives the job its first process in each direction.
	Size(ctx context.Context, j *Job, timed bool) error
	// CrossDecode has a job's plugin decode the streams that other jobs made of the same files.
	// It records the outcome in the job's cells, and returns only the error of ctx.
	CrossDecode(ctx context.Context, j *Job, others []*Job) error
	// Count gives the job's cells their counts of instructions, or the reason why they have
	// none. It returns an error only if ctx ends, or if the machine can count nothing.
	Count(ctx context.Context, j *Job) error
	// Relink gives the plugins that can have one a new layout, for the next timers.
	Relink(ctx context.Context, plugins []*resolve.Plugin, seed int32) error
	// StartTimer starts a fresh process. Those of different lanes may start at once, each on a core of its own.
	StartTimer(ctx context.Context, j *Job, d results.Direction, lane int) (Timer, error)
	// Caches reports whether warm passes were faster by that gain because the
	// coder caches its output. If so, it notes that in the job's cells.
	Caches(ctx context.Context, j *Job, d results.Direction, gain float64) bool
	// QuietLimit is the highest reading of the gauge on a quiet core, by what is known so far.
	QuietLimit() quiet.Reading
}

// A Timer is one fresh process that times a job in one direction. It is stopped between its turns:
// what it does in the background would slow the others, and so pass for an improvement.
type Timer interface {
	// Process returns what it has measured so far.
	Process() *series.Process
	// Cold times its first pass.
	Cold(ctx context.Context) error
	// Turn times warm passes.
	Turn(ctx context.Context, t Turn) error
	// Finish checks the last outputs.
	Finish(ctx context.Context) error
	// Resident is the memory that it holds, or 0 if that is not known.
	Resident() int64
	Close()
}

// A Turn asks for untimed passes for WarmUp, and then timed ones until both
// Length and Passes are reached. A pass codes each of a job's files once.
type Turn struct {
	WarmUp, Length time.Duration
	Passes         int
	// WarmUpPasses, if not 0, takes the place of WarmUp.
	WarmUpPasses int
}

// A Starter starts the processes of plugins.
type Starter interface {
	Start(ctx context.Context, p *resolve.Plugin, cpu process.CPU, under ...string) (process.Conn, error)
	Relink(ctx context.Context, plugins []*resolve.Plugin, seed int32) error
}

// Cores places timed calls. quiet.Finder is the real one.
type Cores interface {
	CPU(lane int) process.CPU
	Turn(proc process.Conn, mobile bool, work func()) quiet.Reading
	Leave()
	Limit() quiet.Reading
}

// A Bench measures in plugin processes.
type Bench struct {
	Starter
	Cores Cores
	process.Limits
	Counting
	// Reach, if set, corrects the sizes of samples for distant repeats.
	Reach *survey.Reach
	// Scratch is a private folder that is removed at the end.
	Scratch string
	// scratchFiles numbers temporary files, whose names tell a decoder nothing.
	scratchFiles atomic.Int64
	// cacheless holds what a small probe has cleared.
	cacheless map[probed]bool
	// lastLoad is when another program last took a turn's core.
	lastLoad time.Time
}

// QuietLimit implements Sampler.
func (b *Bench) QuietLimit() quiet.Reading { return b.Cores.Limit() }

func (b *Bench) scratchFile() string {
	return filepath.Join(b.Scratch, strconv.FormatInt(b.scratchFiles.Add(1), 10))
}

// open starts a fresh process with an instance of the plugin.
func (b *Bench) open(ctx context.Context, p *resolve.Plugin) (process.Conn, error) {
	return b.openOn(ctx, p, p.Open, process.AnyCPU)
}

func (b *Bench) openOn(ctx context.Context, p *resolve.Plugin, req *wire.OpenRequest, cpu process.CPU) (process.Conn, error) {
	proc, err := b.Start(ctx, p, cpu)
	if err != nil {
		return nil, err
	}
	if _, err := process.Call(ctx, proc, b.StartTimeout(), wire.PluginClient.Open, req); err != nil {
		proc.Close()
		return nil, err
	}
	return proc, nil
}
