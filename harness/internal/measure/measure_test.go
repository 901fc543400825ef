package measure

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/harness/internal/quiet"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// A fakePlugin is a Starter of processes that live in the test.
type fakePlugin struct {
	Starter
	// code is one call in a process. If it is nil, bytes are copied.
	code func(p *fakeProcess, d wire.Direction, input []byte) []byte
	// codeTimes are what a process says that its first and its later Code calls took.
	codeTimes [2]time.Duration
	// replies answer a process's Time calls in turn.
	replies []*wire.TimeReply
	// cost, if set, gives in their place the time of each call on the loaded inputs.
	cost      func(call int, repeated bool) int64
	processes []*fakeProcess
}

type fakeProcess struct {
	wire.PluginClient
	plugin *fakePlugin
	cpu    process.CPU
	calls  []string
	// originals are what it has encoded or decoded so far.
	originals [][]byte
	timed     int
	loaded    []*wire.LoadRequest_File
	paused    bool
}

// oneCore is a machine whose only core is number 3, and always quiet.
type oneCore struct{}

func (oneCore) CPU(int) process.CPU  { return 3 }
func (oneCore) Leave()               {}
func (oneCore) Limit() quiet.Reading { return 1 }

func (oneCore) Turn(_ process.Conn, _ bool, work func()) quiet.Reading {
	work()
	return 1
}

func (f *fakePlugin) Start(_ context.Context, _ *resolve.Plugin, cpu process.CPU, _ ...string) (process.Conn, error) {
	p := &fakeProcess{plugin: f, cpu: cpu}
	f.processes = append(f.processes, p)
	return p, nil
}

func (p *fakeProcess) Do(ctx context.Context, _ time.Duration, f func(context.Context, wire.PluginClient) error) error {
	return f(ctx, p)
}

func (p *fakeProcess) Pause()           { p.paused = true }
func (p *fakeProcess) Resume()          { p.paused = false }
func (p *fakeProcess) Move(process.CPU) {}
func (p *fakeProcess) Resident() int64  { return 0 }
func (p *fakeProcess) Close()           {}

func (p *fakeProcess) Open(context.Context, *wire.OpenRequest, ...grpc.CallOption) (*wire.OpenReply, error) {
	p.calls = append(p.calls, "open")
	return &wire.OpenReply{}, nil
}

func (p *fakeProcess) Load(_ context.Context, req *wire.LoadRequest, _ ...grpc.CallOption) (*wire.Empty, error) {
	p.loaded = req.Files
	p.calls = append(p.calls, "load")
	return &wire.Empty{}, nil
}

func (p *fakeProcess) Time(context.Context, *wire.TimeRequest, ...grpc.CallOption) (*wire.TimeReply, error) {
	p.calls = append(p.calls, "time")
	p.timed++
	if p.plugin.cost == nil {
		return p.plugin.replies[p.timed-1], nil
	}
	reply := &wire.TimeReply{}
	for i, f := range p.loaded {
		repeated := i > 0 && bytes.Equal(f.Input, p.loaded[i-1].Input)
		reply.Files = append(reply.Files, &wire.TimeReply_File{Calls: 1, Nanos: p.plugin.cost(i, repeated)})
	}
	return reply, nil
}

func (p *fakeProcess) Code(_ context.Context, req *wire.CodeRequest, _ ...grpc.CallOption) (*wire.TimeReply, error) {
	input, err := os.ReadFile(string(req.Input))
	output := input
	if p.plugin.code != nil {
		output = p.plugin.code(p, req.Direction, input)
	}
	if results.Direction(req.Direction) == results.Encode {
		p.originals = append(p.originals, input)
	} else {
		p.originals = append(p.originals, output)
	}
	took := max(p.plugin.codeTimes[min(len(p.originals)-1, 1)], time.Microsecond)
	return reply(1, int64(took), nil), errors.Join(err, os.WriteFile(string(req.Output), output, 0o600))
}

// sizedJob returns a job of one small file for each text, after its round trip.
func sizedJob(t *testing.T, f *fakePlugin, texts ...string) (*Bench, *Job) {
	t.Helper()
	suite := configs.Defaults()
	for _, text := range texts {
		path := filepath.Join(t.TempDir(), text)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		suite.Data = append(suite.Data, path)
	}
	files, err := (&dataset.Resolver{Suite: &suite}).Resolve(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	bench := &Bench{Starter: f, Cores: oneCore{}, Scratch: t.TempDir()}
	job := NewJob(plan.Batches(plan.Pairs([]*resolve.Plugin{{Plugin: &results.Plugin{}, Open: &wire.OpenRequest{}}}, files))[0], nil)
	if err := bench.Size(t.Context(), job, true); err != nil {
		t.Fatal(err)
	}
	return bench, job
}

func TestFreshProcessDecodesInReverse(t *testing.T) {
	f := &fakePlugin{}
	sizedJob(t, f, "a", "b", "c")
	var orders []string
	for _, p := range f.processes {
		orders = append(orders, string(bytes.Join(p.originals, nil)))
	}
	if !slices.Equal(orders, []string{"abc", "cba"}) {
		t.Errorf("the processes coded %q", orders)
	}
}

func TestStreamThatLeansOnAnEarlierFileIsNotCounted(t *testing.T) {
	// Its stream is only what a file adds to the one before.
	leaning := &fakePlugin{code: func(p *fakeProcess, d wire.Direction, input []byte) []byte {
		if len(p.originals) == 0 {
			return input
		}
		previous := p.originals[len(p.originals)-1]
		if results.Direction(d) == results.Encode {
			return bytes.TrimPrefix(input, previous)
		}
		return slices.Concat(previous, input)
	}}
	_, job := sizedJob(t, leaning, "common", "common+")
	second := job.Cells()[1]
	if second.EncodedBytes != second.File.Bytes || len(second.Notes) != 1 {
		t.Errorf("%d bytes of %d, with the notes %q", second.EncodedBytes, second.File.Bytes, second.Notes)
	}
}

func TestWrongBytesFailTheRoundTrip(t *testing.T) {
	shouting := &fakePlugin{code: func(_ *fakeProcess, _ wire.Direction, in []byte) []byte { return bytes.ToUpper(in) }}
	_, job := sizedJob(t, shouting, "ABc")
	if c := job.Cells()[0]; c.Status != results.Failed || !strings.Contains(c.Error, "offset 2") {
		t.Errorf("%s: %s", c.Status, c.Error)
	}
}

func TestSlowRoundTripIsTheFirstSample(t *testing.T) {
	for name, test := range map[string]struct {
		first, later time.Duration
		calls        int
		counts       bool
	}{
		"fast":                   {time.Millisecond, time.Millisecond, 1, false},
		"slow":                   {2 * time.Second, 2 * time.Second, 2, true},
		"slow only at the start": {2 * time.Second, time.Millisecond, 2, false},
		"very slow":              {time.Minute, time.Minute, 1, true},
	} {
		f := &fakePlugin{codeTimes: [2]time.Duration{test.first, test.later}}
		_, job := sizedJob(t, f, "text")
		for _, d := range results.Directions {
			if calls, counts := len(f.processes[d].originals), job.First[d] != nil; calls != test.calls || counts != test.counts {
				t.Errorf("%s: %d calls to %s, and that they count is %v", name, calls, d, counts)
			}
		}
	}
}

func reply(calls, nanos int64, values map[string]float64) *wire.TimeReply {
	file := &wire.TimeReply_File{Calls: calls, Nanos: nanos, BestNanos: float64(nanos) / float64(calls) / 2}
	return &wire.TimeReply{Files: []*wire.TimeReply_File{file}, Values: values}
}

// sampleOf times a process that gives a cold reply, then these turns, and then a last reply.
func sampleOf(t *testing.T, turns ...*wire.TimeReply) (results.Sample, *fakeProcess, error) {
	t.Helper()
	f := &fakePlugin{replies: append([]*wire.TimeReply{reply(1, 9000, nil)}, turns...)}
	f.replies = append(f.replies, reply(1, 1, nil))
	bench, job := sizedJob(t, f, "text")
	timer, err := bench.StartTimer(t.Context(), job, results.Encode, 0)
	if err == nil {
		err = timer.Cold(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	proc := f.processes[len(f.processes)-1]
	for range turns {
		if err := timer.Turn(t.Context(), Turn{Length: time.Millisecond, Passes: 1}); err != nil {
			return results.Sample{}, nil, err
		}
		if !proc.paused {
			t.Error("the process runs on after its turn")
		}
	}
	if err := timer.Finish(t.Context()); err != nil {
		return results.Sample{}, nil, err
	}
	timer.Process().AddSample(job.Cells(), results.Encode, timer.Process().Warm)
	return job.Cells()[0].Encode[0], proc, nil
}

func TestTimerIsPinnedAndLoadsBeforeItOpens(t *testing.T) {
	_, proc, err := sampleOf(t, reply(1, 100, nil))
	if err != nil {
		t.Fatal(err)
	}
	if proc.cpu != 3 || !slices.Equal(proc.calls, []string{"load", "open", "time", "time", "time"}) {
		t.Errorf("core %d, calls %q", proc.cpu, proc.calls)
	}
}

func TestSampleHoldsEveryWarmCall(t *testing.T) {
	released := reply(4, 400, nil)
	released.Allocs = new(int64(8))
	for name, test := range map[string]struct {
		turns []*wire.TimeReply
		want  map[results.Unit]float64
	}{
		"turns add up": {
			turns: []*wire.TimeReply{reply(3, 300, nil), reply(1, 500, nil)},
			want:  map[results.Unit]float64{results.MeanTime: 200, results.BestTime: 50},
		},
		"time without a core is left out": {
			turns: []*wire.TimeReply{reply(4, 1000, map[string]float64{"waited-ns/op": 600, "cpu-ns/op": 400})},
			want:  map[results.Unit]float64{results.MeanTime: 100},
		},
		"but not a wait between calls": {
			turns: []*wire.TimeReply{reply(4, 1000, map[string]float64{"waited-ns/op": 990, "cpu-ns/op": 1000})},
			want:  map[results.Unit]float64{results.MeanTime: 250},
		},
		"units that the host does not know": {
			turns: []*wire.TimeReply{reply(4, 400, map[string]float64{"faults/op": 12, "threads": 5})},
			want:  map[results.Unit]float64{"faults/op": 3, "threads": 5},
		},
		"a plugin from before values had units": {
			turns: []*wire.TimeReply{released},
			want:  map[results.Unit]float64{"allocs/op": 2},
		},
	} {
		sample, _, err := sampleOf(t, test.turns...)
		for unit, want := range test.want {
			if got, _ := sample.Get(unit); got != want || err != nil {
				t.Errorf("%s: %v %s, want %v; error %v", name, got, unit, want, err)
			}
		}
	}
}

func TestImpossibleReplyIsRefused(t *testing.T) {
	for name, r := range map[string]*wire.TimeReply{
		"no time":             reply(1, 0, nil),
		"not a number":        reply(1, 10, map[string]float64{"B/op": math.NaN()}),
		"a unit of two lines": reply(1, 10, map[string]float64{"a\nBenchmarkB": 1}),
	} {
		if _, _, err := sampleOf(t, r); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

func TestProbeTellsACacheFromAPeriodicCost(t *testing.T) {
	caches := func(slow func(call int, repeated bool) bool) bool {
		bench, job := sizedJob(t, &fakePlugin{cost: func(call int, repeated bool) int64 {
			if slow(call, repeated) {
				return 1e6
			}
			return 1e5
		}}, "text")
		return bench.Caches(t.Context(), job, results.Encode, 2)
	}
	if !caches(func(_ int, repeated bool) bool { return !repeated }) {
		t.Error("a cache was missed")
	}
	for period := 1; period <= 5; period++ {
		for phase := range period {
			if caches(func(call int, _ bool) bool { return call%period == phase }) {
				t.Errorf("a cost on call %d of each %d was taken for a cache", phase, period)
			}
		}
	}
}
