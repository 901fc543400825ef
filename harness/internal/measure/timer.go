package measure

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/harness/internal/series"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// learnedInput is the size up to which the CPU learns most of an input that is coded over and over.
const learnedInput = 64 << 10

// timer is the Timer of a real process.
type timer struct {
	process.Conn
	bench     *Bench
	job       *Job
	direction results.Direction
	// actual holds, for each file, where the process writes an output that differs.
	actual   []string
	measured *series.Process
}

// stopped is a process that runs only during a call.
type stopped struct{ process.Conn }

func (s stopped) Do(ctx context.Context, timeout time.Duration, f func(context.Context, wire.PluginClient) error) error {
	s.Resume()
	defer s.Pause()
	return s.Conn.Do(ctx, timeout, f)
}

// StartTimer implements Sampler.
func (b *Bench) StartTimer(ctx context.Context, j *Job, d results.Direction, lane int) (Timer, error) {
	return b.startTimer(ctx, j, d, lane)
}

func (b *Bench) startTimer(ctx context.Context, j *Job, d results.Direction, lane int) (*timer, error) {
	start := time.Now()
	proc, err := b.Start(ctx, j.Plugin, b.Cores.CPU(lane))
	if err != nil {
		return nil, err
	}
	t := &timer{Conn: stopped{proc}, bench: b, job: j, direction: d, measured: newProcess(time.Since(start))}
	if err := t.setUp(ctx); err != nil {
		proc.Close()
		return nil, err
	}
	return t, nil
}

// setUp loads the data before it makes the coder, so that the buffers do not count as the coder's memory.
func (t *timer) setUp(ctx context.Context) error {
	for range t.job.tasks {
		t.actual = append(t.actual, t.bench.scratchFile())
	}
	limit, load := t.bench.StartTimeout(), t.job.loadRequest(t.direction, t.actual)
	if _, err := process.Call(ctx, t, max(limit, t.limit(1)), wire.PluginClient.Load, load); err != nil {
		return err
	}
	start := time.Now()
	if _, err := process.Call(ctx, t, limit, wire.PluginClient.Open, t.job.Plugin.Open); err != nil {
		return err
	}
	t.measured.SetUp += time.Since(start)
	return nil
}

func (t *timer) Cold(ctx context.Context) (err error) {
	t.measured.Cold, err = t.turn(ctx, &wire.TimeRequest{MinPasses: 1, Weigh: t.inCheck()})
	return err
}

func (t *timer) Process() *series.Process { return t.measured }

func (t *timer) inCheck() bool { return t.job.Plugin.Side != "" }

// loadRequest takes from actual, if that is not nil, where to write each output that differs.
func (j *Job) loadRequest(d results.Direction, actual []string) *wire.LoadRequest {
	load := &wire.LoadRequest{Direction: wire.Direction(d), BlockSize: j.tasks[0].Block}
	for i, task := range j.tasks {
		f := &wire.LoadRequest_File{Input: []byte(task.file.Path), Expected: []byte(task.stream), Cuts: []byte(task.cuts.Path)}
		if d == results.Decode {
			f.Input, f.Expected = f.Expected, f.Input
		}
		if actual != nil {
			f.Actual = []byte(actual[i])
		}
		load.Files = append(load.Files, f)
	}
	return load
}

// limit is the timeout for one call, and room for the rest of these passes.
func (t *timer) limit(passes int64) time.Duration {
	var pass time.Duration
	for _, task := range t.job.tasks {
		pass += task.took
	}
	if t.measured.Cold != nil {
		pass = min(pass, t.measured.Cold.Pass())
	}
	return t.bench.CallTimeout(t.job.Bytes()) + 4*time.Duration(passes)*pass
}

func (t *timer) call(ctx context.Context, req *wire.TimeRequest) (*wire.TimeReply, error) {
	limit := t.limit(req.WarmupPasses+req.MinPasses+2) + time.Duration(req.WarmupNanos+req.MinNanos)
	reply, err := process.Call(ctx, t, limit, wire.PluginClient.Time, req)
	if err == nil && len(reply.Files) != len(t.job.tasks) {
		err = fmt.Errorf("gave times for %d files of %d", len(reply.Files), len(t.job.tasks))
	}
	if err != nil {
		return nil, fmt.Errorf("timed %s: %w", t.direction, err)
	}
	return reply, nil
}

func (t *timer) turn(ctx context.Context, req *wire.TimeRequest) (*series.Turn, error) {
	return t.bench.timeCall(t, t.job.Plugin, t.measured, func() (*wire.TimeReply, error) { return t.call(ctx, req) })
}

func (t *timer) Turn(ctx context.Context, asked Turn) error {
	turn, err := t.turn(ctx, &wire.TimeRequest{
		WarmupNanos:  int64(asked.WarmUp),
		WarmupPasses: int64(asked.WarmUpPasses),
		MinNanos:     int64(asked.Length),
		MinPasses:    int64(asked.Passes),
	})
	if err == nil {
		t.measured.Warm = append(t.measured.Warm, turn)
	}
	return err
}

func (t *timer) Finish(ctx context.Context) error {
	// What a coder keeps from call to call shows only if there were more calls.
	weigh := t.inCheck() && len(t.measured.Warm) > 0
	last, err := t.call(ctx, &wire.TimeRequest{Compare: true, Weigh: weigh})
	if err != nil {
		return err
	}
	for i, task := range t.job.tasks {
		task.Warm = t.job.repeatsOneSmallInput()
		if !last.Files[i].Differs {
			continue
		}
		if err := t.explainDifference(ctx, task, t.actual[i]); err != nil {
			return err
		}
	}
	_, err = readValues(last, t.measured)
	return err
}

// repeatsOneSmallInput reports whether there is nothing to rotate, so that the CPU can learn the input.
func (j *Job) repeatsOneSmallInput() bool {
	first := j.tasks[0]
	return len(j.tasks) == 1 && first.cuts.Count == 1 && first.File.Bytes <= learnedInput
}

// explainDifference allows an encoder whose output varies, as with a time
// stamp, if what it wrote under the clock still decodes.
func (t *timer) explainDifference(ctx context.Context, differing *task, stream string) error {
	defer func() { _ = os.Remove(stream) }() // the whole folder goes at the end
	if t.direction == results.Decode {
		return errors.New("timed decode: gave wrong bytes when its instance and its output buffer were reused")
	}
	size, err := t.differingOutput(ctx, differing, stream)
	if err == nil {
		other := *differing
		other.stream = stream
		_, err = t.bench.pass(ctx, t.job.Plugin, []*task{&other}, results.Decode, false)
	}
	if err != nil {
		return fmt.Errorf("when its instance was reused: %w", err)
	}
	if size != differing.streamBytes && !differing.varies {
		differing.varies = true
		note := fmt.Sprintf("its size varies from call to call: %d bytes, then %d", differing.streamBytes, size)
		differing.Notes = append(differing.Notes, note)
	}
	return nil
}

// differingOutput returns the size of the stream. A plugin need not have written it, and then encodes once more.
func (t *timer) differingOutput(ctx context.Context, differing *task, stream string) (int64, error) {
	if _, err := os.Stat(stream); err != nil {
		again := []coding{{differing, differing.file.Path, stream}}
		if _, err := t.bench.code(ctx, t, results.Encode, again); err != nil {
			return 0, err
		}
	}
	return outputSize(results.Encode, stream)
}
