package measure

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/harness/internal/series"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// A Depth says how much a trial measures.
type Depth int

// The depths, each of which includes those before it.
const (
	Sizes Depth = iota
	Speeds
	Memory
)

// A Trial is a rough measurement in one process. It is not verified, and other work may run beside it.
type Trial struct {
	results.Profile
	// Cell has the size, with its interval on a sample.
	Cell *results.Cell
	// StreamBytes is the size before any correction, and PieceSizes that of each of the file's pieces.
	StreamBytes int64
	PieceSizes  []float64
	// Pass is the wall time to encode and decode once.
	Pass time.Duration
}

// Try makes a trial of a coder on a file.
func (b *Bench) Try(ctx context.Context, pair plan.Pair, depth Depth) (trial Trial, _ error) {
	j := NewJob(plan.Batch{{Pair: pair}}, nil)
	t := j.tasks[0]
	defer t.close()
	if err := b.admit(ctx, j.Plugin, t); err != nil {
		return trial, err
	}
	proc, err := b.open(ctx, j.Plugin)
	if err != nil {
		return trial, err
	}
	defer proc.Close()
	first, err := b.code(ctx, proc, results.Encode, b.codings(j.tasks, results.Encode))
	if err != nil {
		return trial, err
	}
	if err := b.trialSizes(ctx, j, &trial); err != nil || depth == Sizes {
		return trial, err
	}
	for _, d := range results.Directions {
		// A first pass makes its own buffers, which hardly shows in a slow coder.
		reply := first
		if d == results.Decode || depth == Memory || len(first.Files) == 0 || speedIn(first, t.File.Bytes) > slowSpeed/1e6 {
			if reply, err = b.timeBriefly(ctx, proc, j, d); err != nil {
				return trial, err
			}
		}
		speed := speedIn(reply, t.File.Bytes)
		if d == results.Encode {
			trial.Encode = speed
		} else {
			trial.Decode = speed
		}
		trial.Pass += time.Duration(reply.Files[0].Nanos / reply.Files[0].Calls)
		trial.Memory = max(trial.Memory, t.ExpectedPeak(reply.AllValues()[string(results.PeakMemory)]))
	}
	return trial, nil
}

func (b *Bench) trialSizes(ctx context.Context, j *Job, trial *Trial) (err error) {
	t := j.tasks[0]
	if t.streamBytes, err = outputSize(results.Encode, t.stream); err != nil {
		return err
	}
	if trial.PieceSizes, err = t.pieceSizes(); err != nil {
		return err
	}
	t.EncodedBytes = t.streamBytes
	if t.File.Subset != nil {
		err = b.estimateSize(ctx, j.Plugin, t, trial.PieceSizes, true)
	}
	trial.Cell, trial.StreamBytes = t.Cell, t.streamBytes
	trial.Size = float64(t.EncodedBytes)/float64(t.File.Bytes) + t.Dictionary.ShareOf(t.File.StandsFor())
	trial.Cores = float64(t.Threads)
	trial.Doublings = math.Log2(t.UnseenWindow())
	return err
}

// timeBriefly times a new instance, so that the reply has its peak memory. It makes one pass, or more if they are short.
func (b *Bench) timeBriefly(ctx context.Context, proc process.Conn, j *Job, d results.Direction) (*wire.TimeReply, error) {
	const length = 8 * time.Millisecond
	limit := b.CallTimeout(j.Bytes())
	if _, err := process.Call(ctx, proc, limit, wire.PluginClient.Load, j.loadRequest(d, nil)); err != nil {
		return nil, err
	}
	if _, err := process.Call(ctx, proc, limit, wire.PluginClient.Open, j.Plugin.Open); err != nil {
		return nil, err
	}
	reply, err := process.Call(ctx, proc, limit, wire.PluginClient.Time, &wire.TimeRequest{MinPasses: 1, MinNanos: int64(length)})
	if err == nil && (len(reply.Files) != 1 || reply.Files[0].Calls < 1) {
		err = errors.New("gave a time that cannot be")
	}
	return reply, err
}

// speedIn returns the speed of a reply's fastest call in MB/s, without the time for which it had no core.
func speedIn(reply *wire.TimeReply, bytes int64) float64 {
	f, totals := reply.Files[0], map[results.Unit]float64{}
	for unit, value := range reply.AllValues() {
		totals[results.Unit(unit)] = value
	}
	turn := series.Turn{Files: []series.Calls{{Count: max(f.Calls, 1), Nanos: float64(f.Nanos), Best: f.BestNanos}}, Totals: totals}
	return 1e3 * float64(bytes) / float64(turn.FastestPass())
}
