package schedule

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/entrobench/entrobench/results"
)

var usualRun = Ranking{Time: time.Second}

func TestCodersTakeTurnsInRounds(t *testing.T) {
	fast := steady(time.Millisecond)
	tr := newTrial(t, Ranking{Time: time.Second, Samples: 3}, large).with("a", fast).with("b", fast).run(t)
	// Each coder is started once to encode, and once to decode.
	want := strings.TrimSpace(strings.Repeat("a a b b ", 3))
	if got := pluginsOfEvents(tr.only(started)); got != want {
		t.Errorf("processes were started for %q, want %q", got, want)
	}
}

func TestSlowCodersGetFewerSamples(t *testing.T) {
	for pass, want := range map[time.Duration]int{
		time.Millisecond: 8,
		2 * time.Second:  5,
		4 * time.Second:  3,
		6 * time.Second:  1,
	} {
		cell := newTrial(t, usualRun, large).with("a", steady(pass)).run(t).cells[0]
		if len(cell.Encode) != want || len(cell.Decode) != want {
			t.Errorf("a pass of %v: %d and %d samples, want %d", pass, len(cell.Encode), len(cell.Decode), want)
		}
	}
}

func TestCellSpendsItsTimeUnderTheClock(t *testing.T) {
	tr := newTrial(t, usualRun, large).with("a", steady(time.Microsecond)).run(t)
	if spent := tr.now.Sub(time.Time{}); spent.Round(time.Millisecond) != usualRun.Time {
		t.Errorf("spent %v, want %v", spent, usualRun.Time)
	}
}

func TestStageIsSizedThenTimedThenStoredBeforeTheNext(t *testing.T) {
	fast := steady(time.Millisecond)
	sizes := slices.Repeat([]int64{large}, 7)
	tr := newTrial(t, Ranking{Time: time.Second, Samples: 1}, sizes...).with("a", fast).with("b", fast).run(t)
	var phases []string
	for _, e := range tr.events {
		if e.action == sized {
			phases = append(phases, "size")
		} else {
			phases = append(phases, "time")
		}
	}
	if got := strings.Join(slices.Compact(phases), " "); got != "size time size time" {
		t.Errorf("the phases were %q", got)
	}
	lastFile := slices.IndexFunc(tr.events, func(e event) bool { return e.file == "f06" })
	if before := tr.events[lastFile-1]; before.action != emitted || before.file != "f05" {
		t.Errorf("the second stage began after %s on %s", before.action, before.file)
	}
}

func TestColdPassIsTheSampleOnlyWhereWarmingGainsNothing(t *testing.T) {
	for name, test := range map[string]struct {
		coder
		// warmed is the number of processes that make warm passes.
		warmed int
	}{
		"fast":                   {steady(time.Millisecond), 3},
		"slow, and faster warm":  {coder{cold: 2 * time.Second, warm: 1800 * time.Millisecond}, 3},
		"slow, and equally warm": {steady(2 * time.Second), 1},
		"very slow":              {coder{cold: 11 * time.Second, warm: 9 * time.Second}, 0},
	} {
		tr := newTrial(t, Ranking{Time: time.Second, Samples: 3}, large).with("a", test.coder).run(t)
		warmed := slices.DeleteFunc(tr.timersOf("a", results.Encode), func(t *fakeTimer) bool { return t.slices == 0 })
		if len(warmed) != test.warmed {
			t.Errorf("%s: %d processes made warm passes, want %d", name, len(warmed), test.warmed)
		}
	}
}

func TestCacheIsNeverTimed(t *testing.T) {
	const cold, warm = time.Millisecond, time.Microsecond
	for caches, want := range map[bool]time.Duration{true: cold, false: warm} {
		tr := newTrial(t, usualRun, large).with("a", coder{cold: cold, warm: warm, caches: caches}).run(t)
		for i, sample := range tr.cells[0].Encode {
			if got, _ := sample.Get(results.MeanTime); time.Duration(got) != want {
				t.Errorf("caches is %v: sample %d is %v, want %v", caches, i, time.Duration(got), want)
			}
		}
		if probes := len(tr.only(probed)); probes != len(results.Directions) {
			t.Errorf("caches is %v: %d probes, want one in each direction", caches, probes)
		}
	}
}

func TestFailureInABatchFailsOnlyItsFile(t *testing.T) {
	faulty := coder{cold: time.Millisecond, warm: time.Millisecond, failsOn: "f01"}
	for _, c := range newTrial(t, usualRun, 10, 10, 10).with("a", faulty).run(t).cells {
		failed := c.Status == results.Failed
		if failed != (c.File.Name == "f01") || !failed && len(c.Encode) != usualSamples {
			t.Errorf("%s is %s, with %d samples", c.File.Name, c.Status, len(c.Encode))
		}
	}
}

func TestNothingIsTimedWithoutARuleOrWithoutBytes(t *testing.T) {
	for _, tr := range []*trial{newTrial(t, nil, large), newTrial(t, usualRun, 0)} {
		if tr.with("a", steady(time.Millisecond)).run(t); len(tr.timers) > 0 {
			t.Errorf("%d timers for %d bytes under the rule %v", len(tr.timers), tr.files[0].Bytes, tr.rule)
		}
	}
}

func TestInterruptKeepsSizesAndSaysSo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tr := newTrial(t, usualRun, large).with("a", steady(time.Millisecond)).with("b", steady(time.Millisecond))
	tr.observe = func(e event) {
		if e.action == sliced && e.plugin == "b" {
			cancel()
		}
	}
	if err := tr.measure(ctx); !errors.Is(err, context.Canceled) || len(tr.cells) != 2 {
		t.Fatalf("%d cells, and the error %v", len(tr.cells), err)
	}
	for _, c := range tr.cells {
		if !c.Interrupted || c.Status != results.OK {
			t.Errorf("%s is %s, and interrupted is %v", c.Plugin.Name, c.Status, c.Interrupted)
		}
	}
	if slices.ContainsFunc(tr.timers, func(t *fakeTimer) bool { return !t.closed }) {
		t.Error("a process was left")
	}
}
