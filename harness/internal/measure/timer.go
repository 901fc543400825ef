package measure

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// timer is the Timer of a real process.
type timer struct {
	process.Conn
	bench     *Bench
	job       *Job
	direction results.Direction
	// actual holds, for each file, where the process writes an output that differs.
	actual []string
	readings
}

// StartTimer implements Sampler.
func (b *Bench) StartTimer(ctx context.Context, j *Job, d results.Direction, cpu process.CPU) (Timer, error) {
	return b.startTimer(ctx, j, d, cpu)
}

func (b *Bench) startTimer(ctx context.Context, j *Job, d results.Direction, cpu process.CPU) (*timer, error) {
	start := time.Now()
	proc, err := b.Start(ctx, j.Plugin, cpu)
	if err != nil {
		return nil, err
	}
	t := &timer{Conn: proc, bench: b, job: j, direction: d}
	t.setUp = time.Since(start)
	if err := t.coldStart(ctx); err != nil {
		proc.Close()
		return nil, err
	}
	return t, nil
}

// coldStart loads the data before it makes the coder, so that the buffers do not count as the coder's memory.
func (t *timer) coldStart(ctx context.Context) error {
	limit := t.bench.StartTimeout()
	if _, err := process.Call(ctx, t, max(limit, t.limit(1)), wire.PluginClient.Load, t.loadRequest()); err != nil {
		return err
	}
	start := time.Now()
	if _, err := process.Call(ctx, t, limit, wire.PluginClient.Open, t.job.Plugin.Open); err != nil {
		return err
	}
	t.setUp += time.Since(start)
	var err error
	t.cold, err = t.call(ctx, &wire.TimeRequest{MinPasses: 1, Weigh: t.inCheck()})
	return err
}

func (t *timer) inCheck() bool { return t.job.Plugin.Side != "" }

func (t *timer) loadRequest() *wire.LoadRequest {
	load := &wire.LoadRequest{Direction: wire.Direction(t.direction), BlockSize: t.job.tasks[0].Block}
	for _, task := range t.job.tasks {
		input, expected := task.file.Path, task.stream
		if t.direction == results.Decode {
			input, expected = expected, input
		}
		actual := t.bench.scratchFile()
		t.actual = append(t.actual, actual)
		load.Files = append(load.Files, &wire.LoadRequest_File{
			Input:    []byte(input),
			Expected: []byte(expected),
			Actual:   []byte(actual),
		})
	}
	return load
}

// limit is the timeout for one call, and room for the rest of these passes.
func (t *timer) limit(passes int64) time.Duration {
	limit := t.bench.CallTimeout(t.job.Bytes())
	for _, task := range t.job.tasks {
		limit += 4 * time.Duration(passes) * task.took
	}
	return limit
}

func (t *timer) call(ctx context.Context, req *wire.TimeRequest) (*wire.TimeReply, error) {
	limit := t.limit(req.MinPasses+2) + time.Duration(req.WarmupNanos+req.MinNanos)
	reply, err := process.Call(ctx, t, limit, wire.PluginClient.Time, req)
	if err == nil && len(reply.Files) != len(t.job.tasks) {
		err = fmt.Errorf("gave times for %d files of %d", len(reply.Files), len(t.job.tasks))
	}
	if err != nil {
		return nil, fmt.Errorf("timed %s: %w", t.direction, err)
	}
	return reply, nil
}

func (t *timer) Slice(ctx context.Context, length time.Duration, passes int) (time.Duration, error) {
	req := &wire.TimeRequest{MinNanos: int64(length), MinPasses: int64(passes)}
	// The first calls after a switch of process are slow, so they go untimed. In a long call that hardly shows.
	if t.ColdPass() < length {
		req.WarmupNanos = int64(length / 4)
	}
	reply, err := t.call(ctx, req)
	if err != nil {
		return 0, err
	}
	t.warm = append(t.warm, reply)
	var fastest float64
	for _, f := range reply.Files {
		fastest += f.BestNanos
	}
	return time.Duration(fastest), nil
}

func (t *timer) Finish(ctx context.Context, coldOnly bool) (err error) {
	// What a coder keeps from call to call shows only if there were more calls.
	weigh := t.inCheck() && len(t.warm) > 0
	if t.last, err = t.call(ctx, &wire.TimeRequest{Compare: true, Weigh: weigh}); err != nil {
		return err
	}
	for i, task := range t.job.tasks {
		if !t.last.Files[i].Differs {
			continue
		}
		if err := t.explainDifference(ctx, task, t.actual[i]); err != nil {
			return err
		}
	}
	if coldOnly {
		t.warm = nil
	}
	samples, err := t.samples()
	if err != nil {
		return err
	}
	for i, task := range t.job.tasks {
		task.AddSample(t.direction, samples[i])
		task.Warm = t.job.repeatsOneSmallInput()
	}
	return nil
}

// repeatsOneSmallInput reports whether there is nothing to rotate, so that the CPU can learn the input.
func (j *Job) repeatsOneSmallInput() bool {
	first := j.tasks[0]
	oneBlock := first.Block == 0 || first.Block >= first.File.Bytes
	return len(j.tasks) == 1 && oneBlock && first.File.Bytes <= plan.SmallFile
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
		err = t.bench.inProcess(ctx, t.job.Plugin, []*task{differing}, func(proc process.Conn, _ *task) error {
			return t.bench.verify(ctx, proc, differing, stream)
		})
	}
	if err != nil {
		return fmt.Errorf("when its instance was reused: %w", err)
	}
	if size != differing.EncodedBytes && !differing.varies {
		differing.varies = true
		note := fmt.Sprintf("its size varies from call to call: %d bytes, then %d", differing.EncodedBytes, size)
		differing.Notes = append(differing.Notes, note)
	}
	return nil
}

// differingOutput returns the size of the stream. A plugin need not have written it, and then encodes once more.
func (t *timer) differingOutput(ctx context.Context, differing *task, stream string) (int64, error) {
	if info, err := os.Stat(stream); err == nil {
		return info.Size(), nil
	}
	return t.bench.code(ctx, t, differing, results.Encode, differing.file.Path, stream)
}
