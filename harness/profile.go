package harness

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/entrobench/entrobench/harness/process"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// profileTime gives about a hundred samples of the CPU.
const profileTime = time.Second

var unsafeInName = regexp.MustCompile(`[^\pL\pN._=-]+`)

// Profile writes CPU and heap profiles into dir, from processes of their own, so
// that no measurement pays for them. It calls done with the stem of each pair of
// files, or with the reason why there is none.
func (h *Host) Profile(ctx context.Context, pairs []Pair, dir string, done func(stem string, err error)) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	uses := map[string]int{}
	for _, j := range h.batch(pairs) {
		h.progress.Status("profiling " + j.String())
		if err := h.size(ctx, j); err != nil {
			return err
		}
		if j.tasks = live(j.tasks); len(j.tasks) == 0 || j.bytes() == 0 {
			continue
		}
		name := fmt.Sprintf("%.60s", unsafeInName.ReplaceAllString(j.String(), "_"))
		if uses[name]++; uses[name] > 1 {
			name += fmt.Sprint("~", uses[name])
		}
		stem := filepath.Join(dir, name)
		if j.tasks[0].Kind != results.Coded {
			done(stem, h.profileEstimator(ctx, j, stem))
			continue
		}
		for _, d := range directions {
			done(stem+"."+d.Verb(), h.profileCoder(ctx, j, d, stem+"."+d.Verb()))
		}
		for _, t := range j.tasks {
			t.close()
		}
	}
	return ctx.Err()
}

func (h *Host) profileCoder(ctx context.Context, j *job, d wire.Direction, stem string) error {
	t, err := h.startTimer(ctx, j, j.plugin.exe, d, process.AnyCPU)
	if err != nil {
		return err
	}
	defer t.proc.Close()
	return h.profiled(ctx, t.proc, stem, func() error { return t.slice(ctx, profileTime, 1) })
}

func (h *Host) profileEstimator(ctx context.Context, j *job, stem string) error {
	proc, err := h.open(ctx, j.plugin)
	if err != nil {
		return err
	}
	defer proc.Close()
	return h.profiled(ctx, proc, stem, func() (err error) {
		for i, start := 0, time.Now(); err == nil && time.Since(start) < profileTime; i++ {
			err = h.estimateOne(ctx, proc, j.tasks[i%len(j.tasks)])
		}
		return err
	})
}

func (h *Host) profiled(ctx context.Context, proc *process.Process, stem string, work func() error) error {
	if err := os.MkdirAll(filepath.Dir(stem), 0o755); err != nil {
		return err
	}
	_, err := process.Call(ctx, proc, h.startTimeout(), wire.PluginClient.Profile, &wire.ProfileRequest{Cpu: []byte(stem + ".cpu.pprof")})
	if err == nil {
		err = work()
	}
	if err == nil {
		_, err = process.Call(ctx, proc, h.startTimeout(), wire.PluginClient.Profile, &wire.ProfileRequest{Heap: []byte(stem + ".heap.pprof")})
	}
	return err
}
