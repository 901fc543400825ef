package results

import "testing"

func TestSpeedsCompareOnlyAtEqualThreads(t *testing.T) {
	f := file("f", 100)
	before, _ := stored(t, coded("a", f, 50, 100))
	after, _ := stored(t, coded("a", f, 50, 25))
	for threads, want := range map[int]bool{1: true, 4: false} {
		before.Cells[0].Threads, after.Cells[0].Threads = 1, threads
		if got := NewComparison(before, after).Changes[0].Encode != nil; got != want {
			t.Errorf("1 against %d threads: comparing speeds is %v", threads, got)
		}
	}
}

func TestRenamedFileIsStillCompared(t *testing.T) {
	before, after := file("one.txt", 9), file("b/one.txt", 9)
	before.SHA256, after.SHA256 = "same", "same"
	changes := Compare(&Run{Cells: []*Cell{coded("a", before, 4, 1)}}, &Run{Cells: []*Cell{coded("a", after, 5, 1)}})
	if len(changes) != 1 || changes[0].Outcome != Grew {
		t.Errorf("%+v", changes[0])
	}
}

func TestFilesThatSwapNamesAreUnchanged(t *testing.T) {
	cell := func(name, sum string, size int64) *Cell {
		f := file(name, 9)
		f.SHA256 = sum
		return coded("a", f, size, 1)
	}
	before := &Run{Cells: []*Cell{cell("one", "x", 4), cell("b/one", "y", 5)}}
	after := &Run{Cells: []*Cell{cell("one", "y", 5), cell("a/one", "x", 4)}}
	if changes := Compare(before, after); len(changes) != 2 || changes[0].Outcome != Same {
		t.Errorf("%+v", changes[0])
	}
}

func TestComparisonOfAnEmptyFileIsVoid(t *testing.T) {
	run := &Run{Cells: []*Cell{coded("a", file("f", 0), 1, 1)}}
	if NewComparison(run, run).Void() == nil {
		t.Error("it passes")
	}
}
