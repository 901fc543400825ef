package schedule

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/gate"
)

var (
	rules      = &results.Rules{Encode: 0.05, Decode: 0.05, Cells: 1, SpeedTests: gate.SpeedTests()}
	usualCheck = Gating{Rules: rules, Budget: 10 * time.Second}
	fewest     = gate.MinPairs(rules)

	// Against a steady base of a millisecond, these heads keep the gate from deciding.
	probablyFine   = coder{cold: time.Millisecond, warm: 800 * time.Microsecond, swing: 1.35}
	probablySlower = coder{cold: time.Millisecond, warm: time.Millisecond, swing: 1.3}
)

func newCheck(t *testing.T, rule Gating, head coder) *trial {
	t.Helper()
	return newTrial(t, rule, large).with("base", steady(time.Millisecond)).with("head", head)
}

func (tr *trial) pairs() int { return len(tr.cells[0].Encode) }

func TestSidesAlternateWithinASample(t *testing.T) {
	tr := newCheck(t, usualCheck, steady(time.Millisecond)).run(t)
	bySample := map[int][]event{}
	for _, e := range tr.only(turned) {
		sample := slices.Index(tr.timers, e.timer) / 2
		bySample[sample] = append(bySample[sample], e)
	}
	for _, events := range bySample {
		order := pluginsOfEvents(events)
		if len(events) < 4 || strings.Contains(order, "base base") || strings.Contains(order, "head head") {
			t.Fatalf("a sample's turns were %q", order)
		}
	}
	if len(bySample) == 0 {
		t.Error("no side had a turn")
	}
}

func TestSidesOfASampleShareALayout(t *testing.T) {
	tr := newCheck(t, usualCheck, steady(time.Millisecond)).run(t)
	bases, heads := tr.timersOf("base", results.Encode), tr.timersOf("head", results.Encode)
	if len(bases) != fewest || len(heads) != fewest {
		t.Fatalf("%d and %d processes, want a fresh one for each of %d samples", len(bases), len(heads), fewest)
	}
	var layouts []int32
	for i, base := range bases {
		if base.layout != heads[i].layout || base.layout == 0 || slices.Contains(layouts, base.layout) {
			t.Errorf("sample %d has the layouts %d and %d, after %v", i, base.layout, heads[i].layout, layouts)
		}
		layouts = append(layouts, base.layout)
	}
}

func TestChanceSaysWhichSideIsFirst(t *testing.T) {
	var firsts []event
	for pair := range slices.Chunk(newCheck(t, usualCheck, probablySlower).run(t).only(started), 2) {
		firsts = append(firsts, pair[0])
	}
	order := pluginsOfEvents(firsts)
	// Neither a fixed side nor a fixed rotation gives both of these.
	if !strings.Contains(order, "base base base") || !strings.Contains(order, "head head head") {
		t.Errorf("the first sides were %q", order)
	}
}

func TestClearResultStopsAtTheFewestPairs(t *testing.T) {
	for _, pass := range []time.Duration{time.Millisecond, 2 * time.Millisecond} {
		if got := newCheck(t, usualCheck, steady(pass)).run(t).pairs(); got != fewest {
			t.Errorf("a head of %v got %d pairs, want %d", pass, got, fewest)
		}
	}
}

func TestTinyBudgetStillGetsTheFewestPairs(t *testing.T) {
	if got := newCheck(t, Gating{Rules: rules, Budget: time.Millisecond}, probablyFine).run(t).pairs(); got != fewest {
		t.Errorf("%d pairs, want %d", got, fewest)
	}
}

func TestUndecidedCellStopsWhenItsTimeIsUp(t *testing.T) {
	limited := usualCheck
	limited.MaxTime = 2 * time.Second
	for name, test := range map[string]struct {
		rule Gating
		head coder
		want time.Duration
	}{
		"no suspicion":      {usualCheck, probablyFine, usualCheck.Budget},
		"a suspicion":       {usualCheck, probablySlower, 10 * usualCheck.Budget},
		"nothing ruled out": {usualCheck, coder{cold: time.Millisecond, warm: 600 * time.Microsecond, swing: 2.7}, 10 * usualCheck.Budget},
		"a time limit":      {limited, probablySlower, limited.MaxTime},
	} {
		tr := newCheck(t, test.rule, test.head).run(t)
		round := tr.spent() / time.Duration(tr.pairs())
		if tr.spent() < test.want || tr.spent() > test.want+round {
			t.Errorf("%s: stopped after %v, want %v", name, tr.spent(), test.want)
		}
	}
}

func TestSuspicionOfARelinkedCellIsBoundedInPairs(t *testing.T) {
	tr := newCheck(t, usualCheck, probablySlower)
	tr.plugins[1].Relinkable = true
	if got := tr.run(t).pairs(); got != 4*fewest {
		t.Errorf("%d pairs, want %d", got, 4*fewest)
	}
}

func TestCheckTimesEachSmallFileAlone(t *testing.T) {
	fast := steady(time.Millisecond)
	for _, timer := range newTrial(t, usualCheck, 10, 10).with("base", fast).with("head", fast).run(t).timers {
		if files := len(timer.job.Cells()); files != 1 {
			t.Fatalf("one process timed %d files", files)
		}
	}
}
