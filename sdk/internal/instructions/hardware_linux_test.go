package instructions

import (
	"crypto/sha256"
	"runtime"
	"sync"
	"testing"

	"golang.org/x/sys/unix"
)

// Few test machines have the hardware, so the kernel's count of CPU time stands in for it.
func TestEventsCountTheWorkOfEveryThread(t *testing.T) {
	counter, err := openEvents(unix.PERF_TYPE_SOFTWARE, unix.PERF_COUNT_SW_TASK_CLOCK)
	if err != nil {
		t.Skip("the kernel allows no counters:", err)
	}
	runtime.LockOSThread() // so that the work is on another
	defer runtime.UnlockOSThread()
	data := make([]byte, 64<<20)
	counter.Count(func() {})
	counter.Count(func() {
		var worker sync.WaitGroup
		worker.Go(func() { data[0] = sha256.Sum256(data)[0] })
		worker.Wait()
	})
	counts, err := counter.Stop()
	if err != nil || counts[1].Total < 5*counts[0].Total {
		t.Errorf("%+v, %v", counts, err)
	}
}
