package measure

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/harness/internal/series"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// The pass that gives a slow coder's size or round trip is its first sample too.
const (
	// SlowPass is the length from which a process's first pass can be nearly as fast as a warm one.
	SlowPass = time.Second
	// Such a pass makes its own output buffer. Below slowSpeed, in bytes a second, that hardly shows.
	slowSpeed = 25e6
	// A first pass may hold a one-time cost, such as a compiler's, so a second must confirm it.
	// That is left out from LongPass on, and from longOnLarge on if there are largeInput bytes.
	LongPass    = 10 * time.Second
	longOnLarge = 2500 * time.Millisecond
	largeInput  = 1 << 20
	// sameSpeed is the least share of the first pass's time that confirms it.
	sameSpeed = 0.7
)

// A passer is a process that codes files once each.
type passer struct {
	bench     *Bench
	plugin    *resolve.Plugin
	proc      process.Conn
	direction results.Direction
	// measured is nil unless its calls are timed.
	measured *series.Process
}

func (b *Bench) startPass(ctx context.Context, p *resolve.Plugin, d results.Direction, timed bool) (_ *passer, err error) {
	run := &passer{bench: b, plugin: p, direction: d}
	if !timed {
		run.proc, err = b.open(ctx, p)
		return run, err
	}
	open := proto.CloneOf(p.Open)
	open.Timed = true
	start := time.Now()
	run.proc, err = b.openOn(ctx, p, open, b.Cores.CPU(0))
	run.measured = newProcess(time.Since(start))
	return run, err
}

// codeAll calls done with each file when it is coded. A skip of an encoder ends only its task.
// It returns the calls as one turn, which lacks files if they were not all timed.
func (p *passer) codeAll(ctx context.Context, codings []coding, done func(coding) error) (*series.Turn, error) {
	var turns []*series.Turn
	for len(codings) > 0 {
		turn, err := p.request(ctx, codings[:min(len(codings), filesPerRequest)])
		switch {
		case isSkip(err) && p.direction == results.Encode:
			codings[0].end(err)
			codings = codings[1:]
			continue
		case isSkip(err):
			return nil, fmt.Errorf("refused to decode the stream: %s", err.Error())
		case err != nil:
			return nil, err
		}
		coded := max(1, len(turn.Files))
		for _, c := range codings[:coded] {
			if err := done(c); err != nil {
				return nil, err
			}
		}
		turns = append(turns, turn)
		codings = codings[coded:]
	}
	whole := series.Join(turns)
	if p.direction == results.Decode {
		slices.Reverse(whole.Files)
	}
	return whole, nil
}

func (p *passer) request(ctx context.Context, codings []coding) (*series.Turn, error) {
	call := func() (*wire.TimeReply, error) { return p.bench.code(ctx, p.proc, p.direction, codings) }
	if p.measured != nil {
		return p.bench.timeCall(p.proc, p.plugin, p.measured, call)
	}
	reply, err := call()
	return &series.Turn{Files: make([]series.Calls, len(reply.GetFiles()))}, err
}

// keepIfSlow gives the measured process its turns, if they can stand for a timer's.
func (p *passer) keepIfSlow(ctx context.Context, codings []coding, cold *series.Turn) error {
	var bytes int64
	for _, c := range codings {
		bytes += c.File.Bytes
	}
	pass := cold.Pass()
	if len(cold.Files) < len(codings) || pass < SlowPass || float64(bytes) > slowSpeed*pass.Seconds() {
		return nil
	}
	if pass >= LongPass || pass >= longOnLarge && bytes >= largeInput {
		p.measured.Cold = cold
		return nil
	}
	ofFirstPass := maps.Clone(p.measured.Values)
	warm, err := p.repeat(ctx, codings)
	p.measured.Values = ofFirstPass
	if err != nil {
		return ctx.Err() // a timer will meet the fault too, and explain it
	}
	if float64(warm.Pass()) >= sameSpeed*float64(pass) {
		p.measured.Cold, p.measured.Warm = cold, []*series.Turn{warm}
	}
	return nil
}

// repeat codes the files again, and fails unless that gives the same bytes.
func (p *passer) repeat(ctx context.Context, codings []coding) (*series.Turn, error) {
	codings = slices.Clone(codings)
	for i := range codings {
		codings[i].to = p.bench.scratchFile()
	}
	return p.codeAll(ctx, codings, func(c coding) error {
		if p.direction == results.Decode {
			return verifyDecoded(ctx, c)
		}
		defer func() { _ = os.Remove(c.to) }() // the whole folder goes at the end
		before, errBefore := dataset.SHA256(ctx, c.stream)
		now, errNow := dataset.SHA256(ctx, c.to)
		if before != now {
			return errors.New("the output varies")
		}
		return errors.Join(errBefore, errNow)
	})
}
