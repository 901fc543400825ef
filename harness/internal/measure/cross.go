package measure

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/results"
)

// A decoder may hang on each stream of another format, so files are tried one by one for only so long.
const mostTrying = 20 * time.Second

// CrossDecode implements Sampler.
func (b *Bench) CrossDecode(ctx context.Context, j *Job, others []*Job) error {
	streams := map[*dataset.File]string{}
	writers := map[*dataset.File]*resolve.Plugin{}
	for _, other := range others {
		for _, t := range other.tasks {
			streams[t.file], writers[t.file] = t.stream, other.Plugin
		}
	}
	reader := j.Plugin
	var foreign []*task
	for _, t := range j.tasks {
		stream, made := streams[t.file]
		switch {
		case !made:
		case sameBytes(ctx, stream, t.stream):
			t.Cross = &results.Cross{} // the round trip has decoded it
		default:
			other := *t
			other.stream = stream
			foreign = append(foreign, &other)
			if writer := writers[t.file]; reader.Training != nil && writer.Training != nil {
				// A stream is kept with the dictionary that it was written with.
				reader = reader.WithDictionary(string(writer.Open.Dictionary), writer.Dictionary)
			}
		}
	}
	if b.decodeForeign(ctx, reader, foreign) == nil {
		for _, t := range foreign {
			t.Cross = &results.Cross{}
		}
		return nil
	}
	start := time.Now()
	for _, t := range foreign {
		err := errors.New("it was not tried, since others of its batch took too long to fail")
		if time.Since(start) < mostTrying {
			err = b.decodeForeign(ctx, reader, []*task{t})
		}
		if ctx.Err() != nil {
			break
		}
		t.Cross = &results.Cross{}
		if err != nil {
			t.Cross.Error = err.Error()
		}
	}
	return ctx.Err()
}

// decodeForeign gives up long before the usual timeout, since the plugin's own streams show what a call takes.
func (b *Bench) decodeForeign(ctx context.Context, p *resolve.Plugin, tasks []*task) error {
	const leastPatience, slowdown = 10 * time.Second, 20
	impatient := &Bench{Starter: b.Starter, Limits: b.Limits}
	impatient.Timeout = leastPatience
	for _, t := range tasks {
		impatient.Timeout += slowdown * t.took
	}
	var err error
	if impatient.Scratch, err = os.MkdirTemp(b.Scratch, "cross"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(impatient.Scratch) }() // the whole folder goes at the end
	_, err = impatient.pass(ctx, p, tasks, results.Decode, false)
	return err
}

func sameBytes(ctx context.Context, a, b string) bool {
	first, errFirst := dataset.SHA256(ctx, a)
	second, errSecond := dataset.SHA256(ctx, b)
	return errFirst == nil && errSecond == nil && first == second
}
