package measure

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// profileTime gives about a hundred samples of the CPU.
const profileTime = time.Second

var unsafeInName = regexp.MustCompile(`[^\pL\pN._=-]+`)

// Stems counts the uses of each start of a file's name.
type Stems map[string]int

// New makes of a text a stem that is safe in a file's name, and that it has not given before.
func (s Stems) New(text string) string {
	stem := fmt.Sprintf("%.60s", unsafeInName.ReplaceAllString(text, "_"))
	s[stem]++
	if s[stem] > 1 {
		return fmt.Sprint(stem, "~", s[stem])
	}
	return stem
}

// Profile writes CPU and heap profiles into dir, from processes of their own, so
// that no measurement pays for them. It calls done with the stem of each pair of
// files, or with the reason why there is none.
func (b *Bench) Profile(ctx context.Context, jobs []*Job, dir string, done func(stem string, err error)) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	stems := Stems{}
	for _, j := range jobs {
		if err := b.Size(ctx, j, false); err != nil {
			return err
		}
		j.tasks = live(j.tasks)
		if j.Bytes() == 0 {
			continue
		}
		stem := filepath.Join(dir, stems.New(j.String()))
		if j.Plugin.Estimator {
			done(stem, b.profileEstimator(ctx, j, stem))
			continue
		}
		for _, d := range results.Directions {
			stem := stem + "." + d.String()
			done(stem, b.profileCoder(ctx, j, d, stem))
		}
		for _, t := range j.tasks {
			t.close()
		}
	}
	return ctx.Err()
}

func (b *Bench) profileCoder(ctx context.Context, j *Job, d results.Direction, stem string) error {
	t, err := b.startTimer(ctx, j, d, 0)
	if err != nil {
		return err
	}
	defer t.Close()
	if err := t.Cold(ctx); err != nil {
		return err
	}
	return b.profiled(ctx, t.Conn, stem, func() error { return t.Turn(ctx, Turn{Length: profileTime, Passes: 1}) })
}

func (b *Bench) profileEstimator(ctx context.Context, j *Job, stem string) error {
	proc, err := b.open(ctx, j.Plugin)
	if err != nil {
		return err
	}
	defer proc.Close()
	return b.profiled(ctx, proc, stem, func() (err error) {
		for i, start := 0, time.Now(); err == nil && time.Since(start) < profileTime; i++ {
			err = b.estimateOne(ctx, proc, j.tasks[i%len(j.tasks)])
		}
		return err
	})
}

func (b *Bench) profiled(ctx context.Context, proc process.Conn, stem string, work func() error) error {
	if err := os.MkdirAll(filepath.Dir(stem), 0o755); err != nil {
		return err
	}
	profile := func(req *wire.ProfileRequest) error {
		_, err := process.Call(ctx, proc, b.StartTimeout(), wire.PluginClient.Profile, req)
		return err
	}
	if err := profile(&wire.ProfileRequest{Cpu: []byte(stem + ".cpu.pprof")}); err != nil {
		return err
	}
	if err := work(); err != nil {
		return err
	}
	return profile(&wire.ProfileRequest{Heap: []byte(stem + ".heap.pprof")})
}
