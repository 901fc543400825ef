package measure

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// Size implements Sampler.
func (b *Bench) Size(ctx context.Context, j *Job) error {
	for _, t := range j.tasks {
		if err := b.admit(ctx, j.Plugin, t); err != nil {
			t.end(err)
		}
	}
	work := b.roundTrip
	if j.Plugin.Estimator {
		work = b.estimate
	}
	tasks := live(j.tasks)
	if len(tasks) == 0 {
		return ctx.Err()
	}
	batchErr := work(ctx, j.Plugin, tasks)
	switch {
	case batchErr == nil || ctx.Err() != nil:
		return ctx.Err()
	case len(tasks) == 1:
		tasks[0].end(batchErr)
		return nil
	}
	// Each file gets a process of its own, to find which one the batch failed on.
	blameless := true
	for _, t := range live(tasks) {
		if err := work(ctx, j.Plugin, []*task{t}); err != nil {
			t.end(err)
			blameless = false
		}
	}
	if blameless {
		for _, t := range live(tasks) {
			t.Notes = append(t.Notes, "works in a fresh process, but not after other files: "+batchErr.Error())
		}
	}
	return ctx.Err()
}

// admit returns the reason, if any, why the plugin is not run on the file.
func (b *Bench) admit(ctx context.Context, p *resolve.Plugin, t *task) error {
	input := t.File.Bytes
	if t.Block > 0 {
		input = min(input, t.Block)
	}
	var scanErrs []error
	for _, f := range t.files() {
		scanErrs = append(scanErrs, scan(ctx, f))
	}
	switch {
	case !slices.Contains(scanErrs, nil):
		return scanErrs[0]
	case p.MaxInput > 0 && input > p.MaxInput:
		return skipf("the input is over the plugin's limit of %s bytes", humanize.Comma(p.MaxInput))
	case p.Estimator && t.File.Symbols == 0:
		return skipf("the file has no symbols")
	}
	return p.Unusable
}

// inProcess runs f on each task in one fresh process. A skip ends only its task.
func (b *Bench) inProcess(ctx context.Context, p *resolve.Plugin, tasks []*task, f func(process.Conn, *task) error) error {
	proc, err := b.open(ctx, p)
	if err != nil {
		return err
	}
	defer proc.Close()
	for _, t := range tasks {
		err := f(proc, t)
		if _, skipped := errors.AsType[*process.Skip](err); skipped {
			t.end(err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (b *Bench) roundTrip(ctx context.Context, p *resolve.Plugin, tasks []*task) error {
	err := b.inProcess(ctx, p, tasks, func(proc process.Conn, t *task) (err error) {
		if t.stream == "" {
			t.stream = b.scratchFile()
		}
		t.EncodedBytes, err = b.code(ctx, proc, t, results.Encode, t.file.Path, t.stream)
		return err
	})
	if err != nil {
		return err
	}
	// Last file first, so that a stream that leans on an earlier file fails.
	tasks = live(tasks)
	slices.Reverse(tasks)
	return b.inProcess(ctx, p, tasks, func(proc process.Conn, t *task) error { return b.verify(ctx, proc, t, t.stream) })
}

// verify decodes a stream in a process that never saw the input.
func (b *Bench) verify(ctx context.Context, proc process.Conn, t *task, stream string) error {
	decoded := b.scratchFile()
	defer func() { _ = os.Remove(decoded) }() // the whole folder goes at the end
	size, err := b.code(ctx, proc, t, results.Decode, stream, decoded)
	if err != nil {
		if _, skipped := errors.AsType[*process.Skip](err); skipped {
			return fmt.Errorf("refused to decode its own output: %s", err.Error())
		}
		return err
	}
	if size != t.File.Bytes {
		return fmt.Errorf("round trip failed: a fresh process decoded %d bytes, not %d", size, t.File.Bytes)
	}
	sum, err := dataset.SHA256(ctx, decoded)
	if err == nil && sum != t.File.SHA256 {
		where := firstDifference(t.file.Path, decoded)
		return errors.New("round trip failed: a fresh process decoded other bytes than the input" + where)
	}
	return err
}

// firstDifference says where two files of one length part, if it can tell.
func firstDifference(a, b string) string {
	var readers [2]*bufio.Reader
	for i, path := range []string{a, b} {
		f, err := os.Open(path)
		if err != nil {
			return ""
		}
		defer func() { _ = f.Close() }()
		readers[i] = bufio.NewReader(f)
	}
	for offset := int64(0); ; offset++ {
		x, errA := readers[0].ReadByte()
		y, errB := readers[1].ReadByte()
		if errA != nil || errB != nil {
			return ""
		}
		if x != y {
			return fmt.Sprint(", first at offset ", offset)
		}
	}
}

// code makes one untimed call and returns the size of its output.
func (b *Bench) code(ctx context.Context, proc process.Conn, t *task, d results.Direction, from, to string) (int64, error) {
	start := time.Now()
	req := &wire.CodeRequest{Direction: wire.Direction(d), BlockSize: t.Block, Input: []byte(from), Output: []byte(to)}
	if _, err := process.Call(ctx, proc, b.CallTimeout(t.File.Bytes), wire.PluginClient.Code, req); err != nil {
		return 0, fmt.Errorf("%s: %w", d.String(), err)
	}
	t.took = max(t.took, time.Since(start))
	info, err := os.Stat(to)
	if err != nil {
		return 0, fmt.Errorf("%s: wrote no output", d.String())
	}
	return info.Size(), nil
}
