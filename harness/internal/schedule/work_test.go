package schedule

import (
	"math"
	"slices"
	"testing"
	"time"
)

func TestProgressFollowsTheWorkWithinAStage(t *testing.T) {
	tr := newTrial(t, usualRun, slices.Repeat([]int64{large}, 2)...).with("a", steady(20*time.Millisecond))
	tr.busy = func(int) bool { return true }
	tr.roundTrip = 80 * time.Millisecond
	type report struct {
		at, left time.Duration
		share    float64
	}
	var reports []report
	tr.observe = func(e event) {
		if e.action == turned {
			share, left := tr.scheduler.work.advance()
			reports = append(reports, report{tr.spent(), left, share})
		}
	}
	tr.run(t)
	middle := reports[len(reports)/4]
	if middle.share < 0.1 || middle.share > 0.9 || middle.left == 0 {
		t.Errorf("after %v of %v, and no cell: %.2f done, %v left", middle.at, tr.spent(), middle.share, middle.left)
	}
	for i := range reports[1:] {
		if next := reports[i+1].share; next < reports[i].share || next > 1 || math.IsNaN(next) {
			t.Fatalf("the share went from %v to %v", reports[i].share, next)
		}
	}
}
