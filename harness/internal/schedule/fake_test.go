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
	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/harness/internal/resolve"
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
	picks  int
	// observe, if set, sees each event when it happens.
	observe func(event)
}

// A coder says what a fake plugin's passes cost.
type coder struct {
	cold, warm time.Duration
	// swing, if set, makes the warm passes of every other process that many times as slow.
	swing float64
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
	sliced  action = "slice"
	probed  action = "probe"
	checked action = "finish"
	emitted action = "emit"
)

type event struct {
	action
	plugin, file string
	// timer is nil for work that has none.
	timer *fakeTimer
	// running counts the timers' processes that were neither paused nor closed.
	running int
}

func (m *machine) record(a action, c *results.Cell, timer *fakeTimer) {
	e := event{action: a, plugin: c.Plugin.Name, file: c.File.Name, timer: timer}
	for _, t := range m.timers {
		if !t.paused && !t.closed {
			e.running++
		}
	}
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

func (m *machine) Size(ctx context.Context, j *measure.Job) error {
	m.record(sized, j.Cells()[0], nil)
	return ctx.Err()
}

func (m *machine) PickCPU() process.CPU {
	m.picks++
	return process.CPU(m.picks)
}

func (m *machine) Relink(_ context.Context, _ []*resolve.Plugin, seed int32) error {
	m.layout = seed
	return nil
}

func (m *machine) Caches(_ context.Context, j *measure.Job, _ results.Direction, _ float64) bool {
	m.record(probed, j.Cells()[0], nil)
	return m.coders[j.Plugin.Name].caches
}

func (m *machine) StartTimer(
	_ context.Context, j *measure.Job, d results.Direction, cpu process.CPU,
) (measure.Timer, error) {
	t := &fakeTimer{machine: m, coder: m.coders[j.Plugin.Name], job: j, direction: d, cpu: cpu, layout: m.layout}
	for _, c := range j.Cells() {
		if c.File.Name == t.failsOn {
			return nil, fmt.Errorf("cannot time %s", t.failsOn)
		}
	}
	if t.swing > 0 && len(m.timersOf(j.Plugin.Name, d))%2 == 1 {
		t.warm = time.Duration(t.swing * float64(t.warm))
	}
	m.timers = append(m.timers, t)
	t.work(started, t.cold)
	return t, nil
}

type fakeTimer struct {
	machine *machine
	coder
	job            *measure.Job
	direction      results.Direction
	cpu            process.CPU
	layout         int32
	slices         int
	paused, closed bool
}

func (t *fakeTimer) work(a action, took time.Duration) {
	t.machine.now = t.machine.now.Add(took)
	t.machine.record(a, t.job.Cells()[0], t)
}

func (t *fakeTimer) ColdPass() time.Duration { return t.cold }
func (t *fakeTimer) Pause()                  { t.paused = true }
func (t *fakeTimer) Resume()                 { t.paused = false }
func (t *fakeTimer) Close()                  { t.closed = true }

func (t *fakeTimer) Slice(ctx context.Context, length time.Duration, passes int) (time.Duration, error) {
	t.slices++
	t.work(sliced, max(length, time.Duration(passes)*t.warm))
	return t.warm, ctx.Err()
}

func (t *fakeTimer) Finish(_ context.Context, coldOnly bool) error {
	t.work(checked, 0)
	pass := float64(t.warm)
	if coldOnly || t.slices == 0 {
		pass = float64(t.cold)
	}
	for _, c := range t.job.Cells() {
		c.AddSample(t.direction, results.NewSample(1, map[results.Unit]float64{
			results.MeanTime: pass,
			results.BestTime: pass,
		}))
	}
	return nil
}

// A trial is a schedule of fake coders on files.
type trial struct {
	machine
	rule    Rule
	plugins []*resolve.Plugin
	files   []*dataset.File
	cells   []*results.Cell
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
	p := &resolve.Plugin{Plugin: results.Plugin{Name: name, Label: name}}
	if side := results.Side(name); side == results.Base || side == results.Head {
		p.Label, p.Side = "coder", side
	}
	tr.plugins = append(tr.plugins, p)
	tr.coders[name] = c
	return tr
}

func (tr *trial) measure(ctx context.Context) error {
	s := &Scheduler{
		Sampler: &tr.machine,
		Machine: &results.Machine{},
		Rule:    tr.rule,
		Workers: 1,
		Memory:  1 << 30,
		Now:     func() time.Time { return tr.now },
		Rand:    rand.New(rand.NewPCG(1, 2)),
		Status:  func(string) {},
		Emit: func(c *results.Cell) error {
			tr.record(emitted, c, nil)
			tr.cells = append(tr.cells, c)
			return nil
		},
	}
	return s.Measure(ctx, plan.Pairs(tr.plugins, tr.files, 0))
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
