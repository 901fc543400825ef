package schedule

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/entrobench/entrobench/results"
)

var usualRun = Ranking{Time: 400 * time.Millisecond}

func TestFewProcessesTakeManyTurns(t *testing.T) {
	fast := steady(time.Millisecond)
	tr := newTrial(t, usualRun, large).with("a", fast).with("b", fast).run(t)
	for _, timer := range tr.timers {
		if turns := len(timer.measured.Warm); turns < 4 {
			t.Errorf("a process had %d turns", turns)
		}
	}
	if got := len(tr.timersOf("a", results.Encode)); got != usualProcesses {
		t.Errorf("%d processes", got)
	}
	// Drift could pick the winner if one coder had all its turns before the other.
	order := strings.Fields(pluginsOfEvents(tr.only(turned)))
	if switches := len(slices.Compact(order)); switches < len(order)/8 {
		t.Errorf("%d turns changed coder only %d times", len(order), switches)
	}
}

func TestSlowCodersMakeFewPasses(t *testing.T) {
	for pass, most := range map[time.Duration]int{2 * time.Second: 5, 5 * time.Second: 2, 11 * time.Second: 1} {
		tr := newTrial(t, usualRun, large).with("a", steady(pass)).run(t)
		if passes := int(tr.spent() / pass / 2); passes > most || tr.cells[0].Speed(results.Decode) == nil {
			t.Errorf("a pass of %v was made %d times in each direction, want at most %d", pass, passes, most)
		}
	}
}

func TestTimeGoesWhereTheIntervalIsWide(t *testing.T) {
	spent := func(rule Ranking, busy func(int) bool) time.Duration {
		tr := newTrial(t, rule, large).with("a", steady(100*time.Microsecond))
		tr.busy = busy
		return tr.run(t).spent()
	}
	all := usualRun.Time
	if got := spent(usualRun, nil); got > all/3 {
		t.Errorf("a steady coder on a quiet machine took %v", got)
	}
	if got := spent(usualRun, func(int) bool { return true }); got < all || got > all*11/10 {
		t.Errorf("on a busy machine it took %v, want %v", got, all)
	}
	if got := spent(Ranking{Time: usualRun.Time, Samples: 3}, nil); got < all || got > all*11/10 {
		t.Errorf("with a fixed number of samples it took %v, want %v", got, all)
	}
}

func TestHeadlineDropsNoiseAndKeepsPeriodicCosts(t *testing.T) {
	for _, pass := range []time.Duration{20 * time.Microsecond, 200 * time.Microsecond, 400 * time.Microsecond, time.Millisecond} {
		collecting := coder{cold: pass, warm: pass, tenth: 5 * pass}
		tr := newTrial(t, Ranking{Time: 4 * time.Second}, large).with("a", collecting)
		tr.busy = func(turn int) bool { return turn%7 < 2 }
		if got := tr.run(t).cells[0].Speed(results.Encode).Nanos / float64(pass); math.Abs(got-1.5) > 0.06 {
			t.Errorf("the mean call takes %.2f times the usual %v, want 1.5", got, pass)
		}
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
		warmed := slices.DeleteFunc(tr.timersOf("a", results.Encode), func(t *fakeTimer) bool { return t.passes == 0 })
		if len(warmed) != test.warmed {
			t.Errorf("%s: %d processes made warm passes, want %d", name, len(warmed), test.warmed)
		}
	}
}

func TestWaveStopsGrowingWhenMemoryIsUsed(t *testing.T) {
	hungry := coder{cold: time.Millisecond, warm: time.Millisecond, holds: 400 << 20}
	tr := newTrial(t, usualRun, large).with("a", hungry).with("b", hungry).with("c", hungry)
	tr.observe = func(event) {
		alive := slices.DeleteFunc(slices.Clone(tr.timers), func(t *fakeTimer) bool { return t.closed })
		if len(alive) > 2 {
			t.Fatalf("%d processes of 400 MiB in 1 GiB", len(alive))
		}
	}
	tr.run(t)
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
		if failed != (c.File.Name == "f01") || !failed && len(c.Encode) < usualSamples {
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
		if e.action == turned && e.plugin == "b" {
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
