package results

import "testing"

func TestSpeedsCompareOnlyAtEqualThreads(t *testing.T) {
	f := file("f", 100)
	before, _ := stored(t, coded("a", f, 50, 100))
	after, _ := stored(t, coded("a", f, 50, 25))
	for threads, want := range map[int]bool{1: true, 4: false} {
		before.Threads, after.Threads = 1, threads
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
