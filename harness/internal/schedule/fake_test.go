package schedule

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/measure"
	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/harness/internal/quiet"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/harness/internal/series"
	"github.com/entrobench/entrobench/results"
)

// A machine is a Sampler whose clock moves only when a fake coder works. It records all that it is asked to do.
type machine struct {
	now    time.Time
	coders map[string]coder
	events []event
	timers []*fakeTimer
	// layout is the seed of the last Relink.
	layout int32
	// busy, if set, says which turns have a neighbour, by their number. It doubles the gauge and the passes.
	busy  func(turn int) bool
	turns int
	// roundTrip is the time that it takes to find a size.
	roundTrip time.Duration
	// observe, if set, sees each event when it happens.
	observe func(event)
}

// A coder says what a fake plugin's passes cost.
type coder struct {
	cold, warm time.Duration
	// swing, if set, makes the warm passes of every other process that many times as slow.
	swing float64
	// Each tenth warm pass takes tenth longer.
	tenth time.Duration
	// holds is the memory of a process.
	holds int64
	// caches is what a probe finds.
	caches bool
	// failsOn names a file that cannot be timed.
	failsOn string
}

func steady(pass time.Duration) coder { return coder{cold: pass, warm: pass} }

type action string

const (
	sized   action = "size"
	started action = "start"
	turned  action = "turn"
	probed  action = "probe"
	checked action = "finish"
	emitted action = "emit"
)

type event struct {
	action
	plugin, file string
	// timer is nil for work that has none.
	timer *fakeTimer
}

func (m *machine) record(a action, c *results.Cell, timer *fakeTimer) {
	e := event{action: a, plugin: c.Plugin.Name, file: c.File.Name, timer: timer}
	m.events = append(m.events, e)
	if m.observe != nil {
		m.observe(e)
	}
}

func (m *machine) only(a action) []event {
	return slices.DeleteFunc(slices.Clone(m.events), func(e event) bool { return e.action != a })
}

// timersOf returns a plugin's processes in one direction, in the order of their starts.
func (m *machine) timersOf(plugin string, d results.Direction) []*fakeTimer {
	others := func(t *fakeTimer) bool { return t.job.Plugin.Name != plugin || t.direction != d }
	return slices.DeleteFunc(slices.Clone(m.timers), others)
}

func (m *machine) Size(ctx context.Context, j *measure.Job, _ bool) error {
	m.now = m.now.Add(m.roundTrip)
	m.record(sized, j.Cells()[0], nil)
	return ctx.Err()
}

func (*machine) CrossDecode(context.Context, *measure.Job, []*measure.Job) error { return nil }
func (*machine) Count(context.Context, *measure.Job) error                       { return nil }

const quietGauge = 1000

func (*machine) QuietLimit() quiet.Reading { return 1.1 * quietGauge }

func (m *machine) Relink(_ context.Context, _ []*resolve.Plugin, seed int32) error {
	m.layout = seed
	return nil
}

func (m *machine) Caches(_ context.Context, j *measure.Job, _ results.Direction, _ float64) bool {
	m.record(probed, j.Cells()[0], nil)
	return m.coders[j.Plugin.Name].caches
}

func (m *machine) StartTimer(_ context.Context, j *measure.Job, d results.Direction, _ int) (measure.Timer, error) {
	t := &fakeTimer{machine: m, coder: m.coders[j.Plugin.Name], job: j, direction: d, layout: m.layout}
	for _, c := range j.Cells() {
		if c.File.Name == t.failsOn {
			return nil, fmt.Errorf("cannot time %s", t.failsOn)
		}
	}
	if t.swing > 0 && len(m.timersOf(j.Plugin.Name, d))%2 == 1 {
		t.warm = time.Duration(t.swing * float64(t.warm))
	}
	m.timers = append(m.timers, t)
	t.measured.Cold = t.turn(1, t.cold, t.cold, quietGauge)
	t.work(started, t.cold)
	return t, nil
}

type fakeTimer struct {
	machine *machine
	coder
	job       *measure.Job
	direction results.Direction
	layout    int32
	measured  series.Process
	// passes counts the warm ones, timed or not.
	passes int
	closed bool
}

func (t *fakeTimer) work(a action, took time.Duration) {
	t.machine.now = t.machine.now.Add(took)
	t.machine.record(a, t.job.Cells()[0], t)
}

func (*fakeTimer) Cold(context.Context) error { return nil }
func (t *fakeTimer) Process() *series.Process { return &t.measured }
func (t *fakeTimer) Resident() int64          { return t.holds }
func (t *fakeTimer) Close()                   { t.closed = true }

// turn shares the time equally among the job's files.
func (t *fakeTimer) turn(passes int, took, fastest time.Duration, gauge quiet.Reading) *series.Turn {
	files := len(t.job.Cells())
	nanos := float64(took) / float64(files)
	calls := series.Calls{Count: int64(passes), Nanos: nanos, Best: float64(fastest) / float64(files)}
	return &series.Turn{Files: slices.Repeat([]series.Calls{calls}, files), Gauge: gauge}
}

func (t *fakeTimer) Turn(ctx context.Context, asked measure.Turn) error {
	slowdown := time.Duration(1)
	t.machine.turns++
	if t.machine.busy != nil && t.machine.busy(t.machine.turns) {
		slowdown = 2
	}
	repeat := func(length time.Duration, fewest int) (passes int, took time.Duration) {
		for ; passes < fewest || took < length; passes++ {
			t.passes++
			took += slowdown * t.warm
			if t.passes%10 == 0 {
				took += slowdown * t.tenth
			}
		}
		return passes, took
	}
	if asked.WarmUpPasses > 0 {
		asked.WarmUp = 0
	}
	_, warmUp := repeat(asked.WarmUp, asked.WarmUpPasses)
	passes, took := repeat(asked.Length, asked.Passes)
	t.measured.Warm = append(t.measured.Warm, t.turn(passes, took, slowdown*t.warm, quietGauge*quiet.Reading(slowdown)))
	t.work(turned, warmUp+took)
	return ctx.Err()
}

func (t *fakeTimer) Finish(context.Context) error {
	t.work(checked, 0)
	return nil
}

// A trial is a schedule of fake coders on files.
type trial struct {
	machine
	rule    Rule
	plugins []*resolve.Plugin
	files   []*dataset.File
	cells   []*results.Cell

	scheduler *Scheduler
}

const large = plan.SmallFile + 1

// newTrial makes files of these sizes, which are named f00, f01 and so on.
func newTrial(t *testing.T, rule Rule, sizes ...int64) *trial {
	t.Helper()
	suite := configs.Defaults()
	dir := t.TempDir()
	for i, size := range sizes {
		path := filepath.Join(dir, fmt.Sprintf("f%02d", i))
		if err := os.WriteFile(path, make([]byte, size), 0o600); err != nil {
			t.Fatal(err)
		}
		suite.Data = append(suite.Data, path)
	}
	files, err := (&dataset.Resolver{Suite: &suite, Scratch: dir}).Resolve(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range files {
		f.Name = filepath.Base(f.Path)
	}
	return &trial{machine: machine{coders: map[string]coder{}}, rule: rule, files: files}
}

// with adds a plugin. One that is named base or head is that side of a check.
func (tr *trial) with(name string, c coder) *trial {
	p := &resolve.Plugin{Plugin: &results.Plugin{Name: name, Label: name}}
	if side := results.Side(name); side == results.Base || side == results.Head {
		p.Label, p.Side = "coder", side
	}
	tr.plugins = append(tr.plugins, p)
	tr.coders[name] = c
	return tr
}

func (tr *trial) measure(ctx context.Context) error {
	tr.scheduler = &Scheduler{
		Sampler: &tr.machine,
		Machine: &results.Machine{},
		Rule:    tr.rule,
		Workers: 1,
		Memory:  1 << 30,
		Now:     func() time.Time { return tr.now },
		Rand:    rand.New(rand.NewPCG(1, 2)),
		Status:  func(string) {},
		Emit: func(cells []*results.Cell) error {
			tr.record(emitted, cells[0], nil)
			tr.cells = append(tr.cells, cells...)
			return nil
		},
	}
	return tr.scheduler.Measure(ctx, plan.Pairs(tr.plugins, tr.files))
}

func (tr *trial) run(t *testing.T) *trial {
	t.Helper()
	if err := tr.measure(t.Context()); err != nil {
		t.Fatal(err)
	}
	if want := len(tr.plugins) * len(tr.files); len(tr.cells) != want {
		t.Fatalf("%d cells, want %d", len(tr.cells), want)
	}
	return tr
}

// pluginsOfEvents spells out whose each event was, such as "a b a b".
func pluginsOfEvents(events []event) string {
	var names []string
	for _, e := range events {
		names = append(names, e.plugin)
	}
	return strings.Join(names, " ")
}

func (tr *trial) spent() time.Duration { return tr.now.Sub(time.Time{}) }
