package measure

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/harness/internal/series"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// filesPerRequest spreads the cost of a request over many small files.
const filesPerRequest = 128

// A coding is a task's file on its way from one path to another.
type coding struct {
	*task
	from, to string
}

func (b *Bench) roundTrip(ctx context.Context, j *Job, tasks []*task, timed bool) error {
	var first [len(results.Directions)]*series.Process
	for _, d := range results.Directions {
		measured, err := b.pass(ctx, j.Plugin, live(tasks), d, timed)
		if err != nil {
			return err
		}
		if measured == nil {
			continue
		}
		j.Peak = max(j.Peak, int64(measured.Values[results.PeakMemory]))
		if measured.Cold != nil && len(measured.Cold.Files) == len(j.tasks) {
			first[d] = measured
		}
	}
	j.First = first
	return b.complete(ctx, j.Plugin, live(tasks))
}

// pass codes each task once in a fresh process. Encoding gives the sizes. Decoding verifies
// them, since its process never saw the input. If timed, it returns what that process
// measured, which has turns only if they can stand for a timer's.
func (b *Bench) pass(
	ctx context.Context, p *resolve.Plugin, tasks []*task, d results.Direction, timed bool,
) (*series.Process, error) {
	if len(tasks) == 0 {
		return nil, nil
	}
	run, err := b.startPass(ctx, p, d, timed)
	if err != nil {
		return nil, err
	}
	defer run.proc.Close()
	codings := b.codings(tasks, d)
	cold, err := run.codeAll(ctx, codings, func(c coding) (err error) {
		if d == results.Decode {
			return verifyDecoded(ctx, c)
		}
		c.streamBytes, err = outputSize(d, c.to)
		c.EncodedBytes = c.streamBytes
		return err
	})
	if err != nil || !timed {
		return nil, err
	}
	return run.measured, run.keepIfSlow(ctx, codings, cold)
}

// codings puts the last file first to decode, so that a stream that leans on an earlier file fails.
func (b *Bench) codings(tasks []*task, d results.Direction) (codings []coding) {
	for _, t := range tasks {
		if t.stream == "" {
			t.stream = b.scratchFile()
		}
		if d == results.Encode {
			codings = append(codings, coding{t, t.file.Path, t.stream})
		} else {
			codings = append(codings, coding{t, t.stream, b.scratchFile()})
		}
	}
	if d == results.Decode {
		slices.Reverse(codings)
	}
	return codings
}

// code makes one request, for the first of the codings and as many more as the plugin takes.
func (b *Bench) code(ctx context.Context, proc process.Conn, d results.Direction, codings []coding) (*wire.TimeReply, error) {
	first := codings[0]
	req := &wire.CodeRequest{
		Direction: wire.Direction(d),
		BlockSize: first.Block,
		Input:     []byte(first.from),
		Output:    []byte(first.to),
		Cuts:      []byte(first.cuts.Path),
	}
	largest := first.File.Bytes
	for _, c := range codings[1:] {
		req.More = append(req.More, &wire.CodeRequest_File{Input: []byte(c.from), Output: []byte(c.to), Cuts: []byte(c.cuts.Path)})
		largest = max(largest, c.File.Bytes)
	}
	start := time.Now()
	reply, err := process.Call(ctx, proc, b.CallTimeout(largest), wire.PluginClient.Code, req)
	if err == nil && len(reply.Files) > len(codings) {
		err = fmt.Errorf("gave times for %d files of %d", len(reply.Files), len(codings))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d, err)
	}
	first.took = max(first.took, time.Since(start))
	return reply, nil
}

func outputSize(d results.Direction, path string) (int64, error) {
	info, err := os.Stat(path)
	if err != nil {
		return 0, fmt.Errorf("%s: wrote no output", d)
	}
	return info.Size(), nil
}

// verifyDecoded compares an output with the task's file, and removes it.
func verifyDecoded(ctx context.Context, c coding) error {
	defer func() { _ = os.Remove(c.to) }() // the whole folder goes at the end
	size, err := outputSize(results.Decode, c.to)
	if err != nil {
		return err
	}
	if size != c.File.Bytes {
		return fmt.Errorf("round trip failed: a fresh process decoded %d bytes, not %d", size, c.File.Bytes)
	}
	sum, err := dataset.SHA256(ctx, c.to)
	if err == nil && sum != c.checksum() {
		where := firstDifference(c.file.Path, c.to)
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
