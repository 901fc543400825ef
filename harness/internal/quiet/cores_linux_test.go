package quiet

import (
	"os"
	"runtime"
	"testing"
)

func TestTwoRunsKeepOffOneCore(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	first, second := newCores(true), newCores(true)
	defer first.close()
	defer second.close()
	if len(first.all) < 2 {
		t.Skip("there is only one core")
	}
	// Other tests time plugins too, and may hold a core. So these runs lock folders of their own.
	for _, cpu := range first.all {
		first.locks[cpu], second.locks[cpu] = twoHandles(t)
	}
	first.enter()
	defer first.exit()
	second.enter()
	defer second.exit()
	for range 2 * len(second.all) {
		if second.current() == first.current() {
			t.Fatalf("both are on core %d", first.current())
		}
		second.next()
	}
}

func twoHandles(t *testing.T) (a, b *os.File) {
	t.Helper()
	dir := t.TempDir()
	a, errA := os.Open(dir)
	b, errB := os.Open(dir)
	if errA != nil || errB != nil {
		t.Fatal(errA, errB)
	}
	return a, b
}
