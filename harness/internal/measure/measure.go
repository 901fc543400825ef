// Package measure takes measurements: a round trip or an estimate for a job's
// sizes, and a timer for each sample. It decides nothing about when, or how many.
package measure

import (
	"context"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// A Sampler is all that a schedule needs. Bench is the real one.
type Sampler interface {
	// Size does a job's untimed work: an estimate, or a verified round trip. It
	// records faults in the job's cells, and returns only the error of ctx.
	Size(ctx context.Context, j *Job) error
	// PickCPU returns the core for the next timers.
	PickCPU() process.CPU
	// Relink gives the plugins that can have one a new layout, for the next timers.
	Relink(ctx context.Context, plugins []*resolve.Plugin, seed int32) error
	// StartTimer starts a fresh process on a core, and makes its cold pass.
	StartTimer(ctx context.Context, j *Job, d results.Direction, cpu process.CPU) (Timer, error)
	// Caches reports whether warm passes were faster by that gain because the
	// coder caches its output. If so, it notes that in the job's cells.
	Caches(ctx context.Context, j *Job, d results.Direction, gain float64) bool
}

// A Timer is one fresh process that times a job in one direction. A pass codes
// each of the job's files once.
type Timer interface {
	// ColdPass is how long the first pass took.
	ColdPass() time.Duration
	// Slice times at least that many warm passes, for at least that long. It returns the fastest.
	Slice(ctx context.Context, length time.Duration, passes int) (time.Duration, error)
	// Finish checks the last outputs, and adds one sample to each of the job's
	// cells. The sample is the cold pass if coldOnly is set or there was no slice.
	Finish(ctx context.Context, coldOnly bool) error
	Pause()
	Resume()
	Close()
}

// A Starter starts the processes of plugins.
type Starter interface {
	Start(ctx context.Context, p *resolve.Plugin, cpu process.CPU) (process.Conn, error)
	PickCPU() process.CPU
	Relink(ctx context.Context, plugins []*resolve.Plugin, seed int32) error
}

// A Bench measures in plugin processes.
type Bench struct {
	Starter
	process.Limits
	// Scratch is a private folder that is removed at the end.
	Scratch string
	// scratchFiles numbers temporary files, whose names tell a decoder nothing.
	scratchFiles atomic.Int64
}

func (b *Bench) scratchFile() string {
	return filepath.Join(b.Scratch, strconv.FormatInt(b.scratchFiles.Add(1), 10))
}

// open starts a fresh process with an instance of the plugin.
func (b *Bench) open(ctx context.Context, p *resolve.Plugin) (process.Conn, error) {
	proc, err := b.Start(ctx, p, process.AnyCPU)
	if err != nil {
		return nil, err
	}
	if _, err := process.Call(ctx, proc, b.StartTimeout(), wire.PluginClient.Open, p.Open); err != nil {
		proc.Close()
		return nil, err
	}
	return proc, nil
}
