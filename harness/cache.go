package harness

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/entrobench/entrobench/harness/process"
	"github.com/entrobench/entrobench/sdk/wire"
)

// Timing repeats one input, so a coder that caches its output would be timed on
// its lookups. The CPU learns a repeated input too, and the probe here tells the
// two apart: a change to the last byte hardly troubles the CPU, and a cache must miss.
// Only the probe sees altered bytes, and none of its times is reported.
const (
	// cacheGain is the least by which a repeat must be faster, and cacheNanos the least time that it must save.
	cacheGain, cacheNanos = 1.5, 1000
	// probeBytes of the data make the probe's inputs, of which probeInputs must all show that gain.
	probeBytes, probeInputs = 64 << 10, 5
	// probeWarmUps are the inputs before those, which pay for the first calls of a process.
	probeWarmUps = 2
)

// fromCache reports, once for a job and a direction, whether the timer's warm
// passes were served from a cache. If so, only a cold pass shows the coder's work.
func (t *timer) fromCache(ctx context.Context) bool {
	j := t.job
	if j.probed[t.direction] || len(t.slices) == 0 || float64(t.coldPass()) < cacheGain*t.warmPass() {
		return false
	}
	j.probed[t.direction] = true
	// A coder that refuses the probe's inputs has not shown a cache.
	if caches, err := t.host.probe(ctx, j, t.direction); err != nil || !caches {
		return false
	}
	for _, task := range j.tasks {
		task.Notes = append(task.Notes, "it can "+t.direction.Verb()+" an input much faster a second time, as from a cache, so only first calls were timed")
	}
	return true
}

// probe codes each of several inputs twice, in one process.
func (h *Host) probe(ctx context.Context, j *job, d wire.Direction) (caches bool, _ error) {
	dir, err := os.MkdirTemp(h.launcher.Scratch, "probe")
	if err != nil {
		return false, err
	}
	defer func() { _ = os.RemoveAll(dir) }() // the whole folder goes at the end
	originals, err := writeProbeInputs(dir, j)
	inputs := originals
	if err == nil && d == wire.Direction_DECODE {
		inputs, err = h.encodeFiles(ctx, j.plugin, originals)
	}
	if err != nil {
		return false, err
	}
	load := &wire.LoadRequest{Direction: d}
	for i, input := range inputs {
		// Nothing is compared, so the expected file only says how much room to make.
		f := &wire.LoadRequest_File{Input: []byte(input), Expected: []byte(originals[i])}
		load.Files = append(load.Files, f, f)
	}
	proc, err := h.open(ctx, j.plugin)
	if err != nil {
		return false, err
	}
	defer proc.Close()
	limit := h.timeout(int64(len(load.Files)) * probeBytes)
	if _, err := process.Call(ctx, proc, limit, wire.PluginClient.Load, load); err != nil {
		return false, err
	}
	reply, err := process.Call(ctx, proc, limit, wire.PluginClient.Time, &wire.TimeRequest{MinPasses: 1})
	if err != nil || len(reply.Files) != len(load.Files) {
		return false, err
	}
	for calls := range slices.Chunk(reply.Files[2*probeWarmUps:], 2) {
		first, repeat := float64(calls[0].Nanos), float64(calls[1].Nanos)
		if first < cacheGain*repeat+cacheNanos {
			return false, nil
		}
	}
	return true, nil
}

// writeProbeInputs writes the start of the job's largest file several times, each with another last byte.
func writeProbeInputs(dir string, j *job) (paths []string, _ error) {
	largest := slices.MaxFunc(j.tasks, func(a, b *task) int { return cmp.Compare(a.File.Bytes, b.File.Bytes) })
	data := make([]byte, min(probeBytes, largest.File.Bytes, cmp.Or(largest.Block, probeBytes)))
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
func (h *Host) encodeFiles(ctx context.Context, p *Plugin, paths []string) (streams []string, _ error) {
	proc, err := h.open(ctx, p)
	if err != nil {
		return nil, err
	}
	defer proc.Close()
	for i, path := range paths {
		streams = append(streams, path+".stream")
		req := &wire.CodeRequest{Input: []byte(path), Output: []byte(streams[i])}
		if _, err := process.Call(ctx, proc, h.timeout(probeBytes), wire.PluginClient.Code, req); err != nil {
			return nil, err
		}
	}
	return streams, nil
}
