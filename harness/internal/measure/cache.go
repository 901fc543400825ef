package measure

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// Timing repeats one input, so a coder that caches its output would be timed on
// its lookups. The CPU learns a repeated input too, and the probe here tells the
// two apart: a change to the last byte hardly troubles the CPU, and a cache must miss.
// Only the probe sees altered bytes, and none of its times is reported.
const (
	// CacheGain is the least by which a repeat must be faster to be taken for a lookup.
	CacheGain = 1.5
	// cacheNanos is the least time that it must save.
	cacheNanos = 1000
	// A repeat that is strongGain times as fast is worth a probe of largeProbe bytes. Otherwise smallProbe will do.
	strongGain             = 10
	smallProbe, largeProbe = 64 << 10, 16 << 20
	// Of probeInputs, all but one must show the gain. The probeWarmUps before them pay for a process's first calls.
	probeInputs, probeWarmUps = 6, 2
)

type probed struct {
	plugin    *resolve.Plugin
	direction results.Direction
}

// Caches implements Sampler.
func (b *Bench) Caches(ctx context.Context, j *Job, d results.Direction, gain float64) bool {
	size := int64(smallProbe)
	if gain >= strongGain {
		size = largeProbe
	} else if b.cacheless[probed{j.Plugin, d}] || j.slowToProbe() {
		return false
	}
	caches, err := b.probe(ctx, j, d, size)
	_, refused := errors.AsType[*process.Refusal](err)
	if refused || isSkip(err) {
		caches = gain >= strongGain // the gain is all there is to go by
	}
	if !caches {
		if b.cacheless == nil {
			b.cacheless = map[probed]bool{}
		}
		b.cacheless[probed{j.Plugin, d}] = err == nil
		return false
	}
	note := "it can " + d.String() + " an input much faster a second time, as from a cache, so only first calls were timed"
	for _, t := range j.tasks {
		t.Notes = append(t.Notes, note)
	}
	return true
}

// slowToProbe reports whether a small probe would take seconds. A cache would make so slow a coder far faster than strongGain.
func (j *Job) slowToProbe() bool {
	const slowCall = 0.25 // seconds
	first := j.tasks[0]
	return first.took.Seconds()*min(1, smallProbe/float64(first.File.Bytes)) > slowCall
}

// probe codes each of several inputs, and then again, in one process.
func (b *Bench) probe(ctx context.Context, j *Job, d results.Direction, size int64) (caches bool, _ error) {
	dir, err := os.MkdirTemp(b.Scratch, "probe")
	if err != nil {
		return false, err
	}
	defer func() { _ = os.RemoveAll(dir) }() // the whole folder goes at the end
	originals, err := writeProbeInputs(dir, j, size)
	inputs := originals
	if err == nil && d == results.Decode {
		inputs, err = b.encodeFiles(ctx, j.Plugin, originals)
	}
	if err != nil {
		return false, err
	}
	load := &wire.LoadRequest{Direction: wire.Direction(d)}
	// firsts holds the place of each input's first call.
	var firsts []int
	for i, input := range inputs {
		// Nothing is compared, so the expected file only says how much room to make.
		f := &wire.LoadRequest_File{Input: []byte(input), Expected: []byte(originals[i])}
		firsts = append(firsts, len(load.Files))
		load.Files = append(load.Files, f, f)
		// An uneven step keeps a periodic cost, such as garbage collection, from falling on first calls alone.
		if i%2 == 1 {
			load.Files = append(load.Files, f)
		}
	}
	proc, err := b.open(ctx, j.Plugin)
	if err != nil {
		return false, err
	}
	defer proc.Close()
	limit := b.CallTimeout(int64(len(load.Files)) * size)
	if _, err := process.Call(ctx, proc, limit, wire.PluginClient.Load, load); err != nil {
		return false, err
	}
	reply, err := process.Call(ctx, proc, limit, wire.PluginClient.Time, &wire.TimeRequest{MinPasses: 1})
	if err != nil || len(reply.Files) != len(load.Files) {
		return false, err
	}
	misses := 0
	for _, i := range firsts[probeWarmUps:] {
		first, repeat := float64(reply.Files[i].Nanos), float64(reply.Files[i+1].Nanos)
		if first < CacheGain*repeat+cacheNanos {
			misses++
		}
	}
	return misses <= 1, nil
}

// writeProbeInputs writes the start of the job's largest file several times, each with another last byte.
func writeProbeInputs(dir string, j *Job, size int64) (paths []string, _ error) {
	largest := slices.MaxFunc(j.tasks, func(a, b *task) int { return cmp.Compare(a.File.Bytes, b.File.Bytes) })
	data := make([]byte, min(size, largest.cuts.Longest))
	f, err := os.Open(largest.file.Path)
	if err != nil {
		return nil, err
	}
	_, err = io.ReadFull(f, data)
	if err := errors.Join(err, f.Close()); err != nil {
		return nil, err
	}
	for i := range probeWarmUps + probeInputs {
		data[len(data)-1] = '0' + byte(i)
		paths = append(paths, filepath.Join(dir, strconv.Itoa(i)))
		if err := os.WriteFile(paths[i], data, 0o600); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// encodeFiles writes each file's stream beside it.
func (b *Bench) encodeFiles(ctx context.Context, p *resolve.Plugin, paths []string) (streams []string, _ error) {
	proc, err := b.open(ctx, p)
	if err != nil {
		return nil, err
	}
	defer proc.Close()
	for i, path := range paths {
		streams = append(streams, path+".stream")
		req := &wire.CodeRequest{Input: []byte(path), Output: []byte(streams[i])}
		if _, err := process.Call(ctx, proc, b.CallTimeout(largeProbe), wire.PluginClient.Code, req); err != nil {
			return nil, err
		}
	}
	return streams, nil
}
