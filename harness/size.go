package harness

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/entrobench/entrobench/harness/dataset"
	"github.com/entrobench/entrobench/harness/process"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// size does a job's untimed work: an estimate, or a verified round trip. It
// records faults in the tasks, and returns only the error of ctx.
func (h *Host) size(ctx context.Context, j *job) error {
	for _, t := range j.tasks {
		if err := h.admit(ctx, j.plugin, t); err != nil {
			t.end(err)
		}
	}
	work := h.roundTrip
	if j.plugin.Estimator {
		work = h.estimate
	}
	tasks := live(j.tasks)
	if len(tasks) == 0 {
		return ctx.Err()
	}
	batchErr := work(ctx, j.plugin, tasks)
	switch {
	case batchErr == nil || ctx.Err() != nil:
		return ctx.Err()
	case len(tasks) == 1:
		tasks[0].end(batchErr)
		return nil
	}
	blameless := true
	for _, t := range live(tasks) {
		if err := work(ctx, j.plugin, []*task{t}); err != nil {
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
func (h *Host) admit(ctx context.Context, p *Plugin, t *task) error {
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
	case p.maxInput > 0 && input > p.maxInput:
		return skipf("the input is over the plugin's limit of %s bytes", humanize.Comma(p.maxInput))
	case p.Estimator && t.File.Symbols == 0:
		return skipf("the file has no symbols")
	}
	return p.unusable
}

// open starts a fresh process with an instance of the plugin.
func (h *Host) open(ctx context.Context, p *Plugin) (*process.Process, error) {
	proc, err := h.startPlugin(ctx, p, p.exe, process.AnyCPU)
	if err != nil {
		return nil, err
	}
	if _, err := process.Call(ctx, proc, h.startTimeout(), wire.PluginClient.Open, p.open); err != nil {
		proc.Close()
		return nil, err
	}
	return proc, nil
}

// session runs f on each task in one fresh process. A skip ends only its task.
func (h *Host) session(ctx context.Context, p *Plugin, tasks []*task, f func(*process.Process, *task) error) error {
	proc, err := h.open(ctx, p)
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

func (h *Host) roundTrip(ctx context.Context, p *Plugin, tasks []*task) error {
	err := h.session(ctx, p, tasks, func(proc *process.Process, t *task) (err error) {
		if t.stream == "" {
			t.stream = h.scratchFile()
		}
		t.EncodedBytes, err = h.code(ctx, proc, t, wire.Direction_ENCODE, t.file.Path, t.stream)
		return err
	})
	if err != nil {
		return err
	}
	// Last file first, so that a stream that leans on an earlier file fails.
	tasks = live(tasks)
	slices.Reverse(tasks)
	return h.session(ctx, p, tasks, func(proc *process.Process, t *task) error { return h.verify(ctx, proc, t, t.stream) })
}

// verify decodes a stream in a process that never saw the input.
func (h *Host) verify(ctx context.Context, proc *process.Process, t *task, stream string) error {
	decoded := h.scratchFile()
	defer func() { _ = os.Remove(decoded) }() // the whole folder goes at the end
	size, err := h.code(ctx, proc, t, wire.Direction_DECODE, stream, decoded)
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
		err = errors.New("round trip failed: a fresh process decoded other bytes than the input" + firstDifference(t.file.Path, decoded))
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
func (h *Host) code(ctx context.Context, proc *process.Process, t *task, d wire.Direction, from, to string) (int64, error) {
	start := time.Now()
	req := &wire.CodeRequest{Direction: d, BlockSize: t.Block, Input: []byte(from), Output: []byte(to)}
	if _, err := process.Call(ctx, proc, h.timeout(t.File.Bytes), wire.PluginClient.Code, req); err != nil {
		return 0, fmt.Errorf("%s: %w", d.Verb(), err)
	}
	t.took = max(t.took, time.Since(start))
	info, err := os.Stat(to)
	if err != nil {
		return 0, fmt.Errorf("%s: wrote no output", d.Verb())
	}
	return info.Size(), nil
}

func (h *Host) scratchFile() string {
	return filepath.Join(h.launcher.Scratch, strconv.FormatInt(h.scratchFiles.Add(1), 10))
}

func (h *Host) estimate(ctx context.Context, p *Plugin, tasks []*task) error {
	return h.session(ctx, p, tasks, func(proc *process.Process, t *task) error { return h.estimateOne(ctx, proc, t) })
}

func (h *Host) estimateOne(ctx context.Context, proc *process.Process, t *task) error {
	layout := t.file.Layout
	req := &wire.EstimateRequest{Input: []byte(t.file.Path), SymbolKind: t.File.Kind, Columns: layout.Columns, Precision: layout.Precision, Decimal: layout.Decimal}
	e, err := process.Call(ctx, proc, h.timeout(t.File.Bytes), wire.PluginClient.Estimate, req)
	if err != nil {
		return err
	}
	for _, x := range append(slices.Collect(maps.Values(e.Values)), e.GetBitsPerSymbol()) {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return fmt.Errorf("gave %v for a figure", x)
		}
	}
	if e.Details != "" && !json.Valid([]byte(e.Details)) {
		return errors.New("gave details that are not JSON")
	}
	t.Rate, t.Undersampled, t.Values, t.Notes = e.BitsPerSymbol, e.Undersampled, e.Values, e.Notes
	t.Details, t.Seconds = json.RawMessage(e.Details), time.Duration(e.Nanos).Seconds()
	if e.Bound {
		t.Kind, t.Conditional = results.Bound, e.Conditional
	}
	return nil
}
