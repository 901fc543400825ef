package harness

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"time"

	"github.com/entrobench/entrobench/harness/process"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// For slow calls, warming up doubles the cost. From slowPass on, the first, cold
// pass is the sample once a warm one has proved no faster; from longPass on, always.
const (
	slowPass = time.Second
	longPass = 10 * time.Second
)

// A timer is one fresh process that times a job in one direction. It gives one
// sample for each file, since calls within a process share its luck.
type timer struct {
	host      *Host
	job       *job
	direction wire.Direction
	proc      *process.Process

	// weighs says that the memory in use is taken after the first call and after the last.
	weighs bool
	// setUp is the time that the process took to start and to make its coder.
	setUp time.Duration
	// actual holds, for each file, where the process writes an output that differs.
	actual []string

	cold, last *wire.TimeReply
	slices     []*wire.TimeReply
}

// startTimer starts the process and makes the cold pass, which gives peak memory.
func (h *Host) startTimer(ctx context.Context, j *job, exe *Executable, d wire.Direction, cpu process.CPU) (*timer, error) {
	start := time.Now()
	proc, err := h.startPlugin(ctx, j.plugin, exe, cpu)
	if err != nil {
		return nil, err
	}
	t := &timer{host: h, job: j, direction: d, proc: proc, weighs: j.plugin.Side != "", setUp: time.Since(start)}
	load := &wire.LoadRequest{Direction: d, BlockSize: j.tasks[0].Block}
	for _, task := range j.tasks {
		f := &wire.LoadRequest_File{Input: []byte(task.file.Path), Expected: []byte(task.stream)}
		if d == wire.Direction_DECODE {
			f.Input, f.Expected = f.Expected, f.Input
		}
		t.actual = append(t.actual, h.scratchFile())
		f.Actual = []byte(t.actual[len(t.actual)-1])
		load.Files = append(load.Files, f)
	}
	if _, err = process.Call(ctx, proc, max(h.startTimeout(), t.limit(1)), wire.PluginClient.Load, load); err == nil {
		start = time.Now()
		_, err = process.Call(ctx, proc, h.startTimeout(), wire.PluginClient.Open, j.plugin.open)
		t.setUp += time.Since(start)
	}
	if err == nil {
		t.cold, err = t.call(ctx, &wire.TimeRequest{MinPasses: 1, Weigh: t.weighs})
	}
	if err != nil {
		proc.Close()
		return nil, err
	}
	return t, nil
}

// limit is the timeout for one call, and room for the rest of these passes.
func (t *timer) limit(passes int64) time.Duration {
	limit := t.host.timeout(t.job.bytes())
	for _, task := range t.job.tasks {
		limit += 4 * time.Duration(passes) * task.took
	}
	return limit
}

func (t *timer) call(ctx context.Context, req *wire.TimeRequest) (*wire.TimeReply, error) {
	limit := t.limit(req.MinPasses+2) + time.Duration(req.WarmupNanos+req.MinNanos)
	reply, err := process.Call(ctx, t.proc, limit, wire.PluginClient.Time, req)
	if err == nil && len(reply.Files) != len(t.job.tasks) {
		err = fmt.Errorf("gave times for %d files of %d", len(reply.Files), len(t.job.tasks))
	}
	if err != nil {
		return nil, fmt.Errorf("timed %s: %w", t.direction.Verb(), err)
	}
	return reply, nil
}

// coldPass is how long the first pass took.
func (t *timer) coldPass() (d time.Duration) {
	for _, f := range t.cold.Files {
		d += time.Duration(f.Nanos)
	}
	return d
}

// coldServes reports whether a slow job's warm passes were no faster than its cold one.
func (t *timer) coldServes() bool {
	if len(t.slices) == 0 || t.coldPass() < slowPass {
		return false
	}
	return t.warmPass() >= 0.97*float64(t.coldPass())
}

// warmPass is the nanoseconds of the fastest pass in the first slice.
func (t *timer) warmPass() (nanos float64) {
	for _, f := range t.slices[0].Files {
		nanos += f.BestNanos
	}
	return nanos
}

// slice times warm passes: at least that many, and for at least that long.
func (t *timer) slice(ctx context.Context, length time.Duration, passes int) error {
	req := &wire.TimeRequest{MinNanos: int64(length), MinPasses: int64(passes)}
	if t.coldPass() < length {
		// The first calls after a switch of process are slow. In a long call that is lost.
		req.WarmupNanos = int64(length / 4)
	}
	reply, err := t.call(ctx, req)
	t.slices = append(t.slices, reply)
	return err
}

// finish checks the process's last outputs and adds its samples to the tasks.
func (t *timer) finish(ctx context.Context) (err error) {
	if t.last, err = t.call(ctx, &wire.TimeRequest{Compare: true, Weigh: t.weighs}); err != nil {
		return err
	}
	for i, task := range t.job.tasks {
		if t.last.Files[i].Differs {
			if err := t.explainDifference(ctx, task, t.actual[i]); err != nil {
				return err
			}
		}
	}
	samples, err := t.samples()
	if err != nil {
		return err
	}
	for i, task := range t.job.tasks {
		*task.samples(t.direction) = append(*task.samples(t.direction), samples[i])
	}
	return nil
}

// explainDifference allows an encoder whose output varies, as with a time
// stamp, if what it wrote under the clock still decodes.
func (t *timer) explainDifference(ctx context.Context, own *task, stream string) error {
	h := t.host
	defer func() { _ = os.Remove(stream) }() // the whole folder goes at the end
	if t.direction == wire.Direction_DECODE {
		return errors.New("timed decode: gave wrong bytes when its instance and its output buffer were reused")
	}
	size, err := t.differingOutput(ctx, own, stream)
	if err == nil {
		err = h.session(ctx, t.job.plugin, []*task{own}, func(proc *process.Process, _ *task) error {
			return h.verify(ctx, proc, own, stream)
		})
	}
	if err != nil {
		return fmt.Errorf("when its instance was reused: %w", err)
	}
	if size != own.EncodedBytes && !own.varies {
		own.varies = true
		own.Notes = append(own.Notes, fmt.Sprintf("its size varies from call to call: %d bytes, then %d", own.EncodedBytes, size))
	}
	return nil
}

// differingOutput returns the size of the stream. A plugin need not have written it, and then encodes once more.
func (t *timer) differingOutput(ctx context.Context, own *task, stream string) (int64, error) {
	if info, err := os.Stat(stream); err == nil {
		return info.Size(), nil
	}
	return t.host.code(ctx, t.proc, own, wire.Direction_ENCODE, own.file.Path, stream)
}

// samples adds up the slices. Files in one rotation share its CPU time and
// allocations in proportion to their time, and have one peak memory.
func (t *timer) samples() ([]results.Sample, error) {
	replies := t.slices
	if len(replies) == 0 {
		replies = []*wire.TimeReply{t.cold}
	}
	var total float64
	samples := make([]results.Sample, len(t.job.tasks))
	for i := range samples {
		s := &samples[i]
		s.BestNanos = math.Inf(1)
		for _, r := range replies {
			s.Calls += int(r.Files[i].Calls)
			s.Nanos += float64(r.Files[i].Nanos)
			s.BestNanos = min(s.BestNanos, r.Files[i].BestNanos)
		}
		if s.Calls <= 0 || s.Nanos <= 0 || !(s.BestNanos > 0 && s.BestNanos <= s.Nanos) {
			return nil, errors.New("gave a time that cannot be")
		}
		total += s.Nanos
	}
	for i := range samples {
		s := &samples[i]
		s.Nanos /= float64(s.Calls)
		share := func(figure func(*wire.TimeReply) *int64) *float64 {
			var sum float64
			for _, r := range replies {
				if figure(r) == nil {
					return nil
				}
				sum += float64(max(0, *figure(r)))
			}
			return new(round(sum * s.Nanos / total))
		}
		s.CPUNanos = share(func(r *wire.TimeReply) *int64 { return r.CpuNanos })
		s.Allocs = share(func(r *wire.TimeReply) *int64 { return r.Allocs })
		s.AllocBytes = share(func(r *wire.TimeReply) *int64 { return r.AllocBytes })
		if t.cold.PeakBytes != nil {
			s.PeakBytes = new(float64(max(0, *t.cold.PeakBytes)))
		}
		if t.cold.HeldBytes != nil && t.last.HeldBytes != nil {
			s.KeptBytes = new(float64(max(0, *t.last.HeldBytes-*t.cold.HeldBytes)))
		}
		s.StartNanos = new(float64(t.setUp + t.coldPass()))
		s.Nanos, s.BestNanos = max(round(s.Nanos), 0.01), max(round(s.BestNanos), 0.01)
	}
	return samples, nil
}

// round keeps results files short.
func round(x float64) float64 { return math.Round(x*100) / 100 }
