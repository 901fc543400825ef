package measure

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// Counting says how to count instructions.
type Counting struct {
	Counter configs.Counter
	// ByFunction needs valgrind.
	ByFunction bool
}

// countSlowdown is more than all the calls of a count take under valgrind, in plain calls.
const countSlowdown = 500

// ErrNoCounter says that the machine cannot count in the way that was asked.
var ErrNoCounter = errors.New("instructions cannot be counted")

var valgrindVersion = sync.OnceValues(func() (string, error) {
	version, err := exec.Command("valgrind", "--version").Output()
	return strings.TrimSpace(string(version)), err
})

// Count implements Sampler.
func (b *Bench) Count(ctx context.Context, j *Job) error {
	err := b.count(ctx, j)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err == nil || errors.Is(err, ErrNoCounter) {
		return err
	}
	if refusal, ok := errors.AsType[*process.Refusal](err); ok && refusal.Unknown {
		err = errors.New("the plugin cannot count them; that takes Go with a newer SDK, C or Rust")
	}
	for _, t := range j.tasks {
		t.Counts = &results.Counts{Error: err.Error()}
	}
	return nil
}

func (b *Bench) count(ctx context.Context, j *Job) error {
	if j.Plugin.Spawns {
		return errors.New("its work is done by another program")
	}
	if b.Counter != configs.Valgrind && !b.ByFunction {
		err := b.countWith(ctx, j, "hardware counter", "")
		switch {
		case !isSkip(err):
			return err
		case b.Counter == configs.Hardware:
			return fmt.Errorf("%w: %w", ErrNoCounter, err)
		}
	}
	version, err := valgrindVersion()
	if err != nil {
		return fmt.Errorf("%w without valgrind, which your system's packages should have: %w", ErrNoCounter, err)
	}
	return b.countWith(ctx, j, version, b.scratchFile())
}

// callgrind returns the command that gives a plugin the dumps that its SDK reads.
func callgrind(dumps string) []string {
	return []string{
		"valgrind", "--tool=callgrind", "--quiet", "--command-line-only=yes", "--vgdb=no", "--read-inline-info=no",
		"--instr-atstart=no", "--callgrind-out-file=" + strings.ReplaceAll(dumps, "%", "%%"),
		"--dump-instr=yes", "--dump-line=no", "--compress-strings=no", "--compress-pos=no", "--separate-recs=1", "--skip-plt=no",
	}
}

// countWith counts both directions in one process, which is under valgrind unless dumps is "".
func (b *Bench) countWith(ctx context.Context, j *Job, tool, dumps string) error {
	var under []string
	if dumps != "" {
		under = callgrind(dumps)
	}
	proc, err := b.Start(ctx, j.Plugin, process.AnyCPU, under...)
	if err != nil {
		return err
	}
	defer proc.Close()
	limit := b.StartTimeout() + b.CallTimeout(j.Bytes())
	for _, t := range j.tasks {
		limit += countSlowdown * t.took
		t.Counts = &results.Counts{}
	}
	if _, err := process.Call(ctx, proc, limit, wire.PluginClient.Open, j.Plugin.Open); err != nil {
		return err
	}
	for _, d := range results.Directions {
		if _, err := process.Call(ctx, proc, limit, wire.PluginClient.Load, j.loadRequest(d, nil)); err != nil {
			return err
		}
		req := &wire.CountRequest{Dumps: []byte(dumps), ByFunction: b.ByFunction}
		reply, err := process.Call(ctx, proc, limit, wire.PluginClient.Count, req)
		if err != nil {
			return err
		}
		empty := func(f *wire.CountReply_File) bool { return f.Instructions <= 0 }
		if len(reply.Files) != len(j.tasks) || slices.ContainsFunc(reply.Files, empty) {
			return errors.New("it gave counts that cannot be")
		}
		method := strings.Join(slices.Concat([]string{tool}, reply.Conditions, j.Plugin.Compilers()), ", ")
		for i, t := range j.tasks {
			t.Counts.Method = method
			t.Counts.Instructions[d] = reply.Files[i].Instructions
			t.Counts.SetFunctions(d, reply.Files[i].Functions)
		}
	}
	return nil
}
