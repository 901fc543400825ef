package meter

import (
	"bytes"
	"fmt"
	"os"
	"time"
)

// Waiting counts the time for which a thread is ready to run and has no core,
// because of other processes or a CPU quota. Sleep and I/O are not in it. Only Linux tells.
type Waiting struct {
	schedstat *os.File
	start     time.Duration
}

// WatchWaiting watches the calling thread. It returns nil if the kernel will not tell.
func WatchWaiting() *Waiting {
	f, err := os.Open("/proc/thread-self/schedstat")
	if err != nil {
		return nil
	}
	w := &Waiting{schedstat: f}
	w.start, _ = w.read() // Stop meets the same error
	return w
}

// Stop returns the time since WatchWaiting.
func (w *Waiting) Stop() (waited time.Duration, known bool) {
	if w == nil {
		return 0, false
	}
	total, err := w.read()
	_ = w.schedstat.Close() // it was only read
	return total - w.start, err == nil
}

func (w *Waiting) read() (waited time.Duration, err error) {
	var line [64]byte
	n, _ := w.schedstat.ReadAt(line[:], 0) // the line is shorter, so it ends in io.EOF
	var ran time.Duration
	_, err = fmt.Fscan(bytes.NewReader(line[:n]), &ran, &waited)
	return waited, err
}
