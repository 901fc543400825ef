package meter

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// Waiting counts the time for which a thread is ready to run and has no core,
// because of other processes or a CPU quota. Sleep and I/O are not in it.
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

// Stop returns the time since WatchWaiting. It is not known while the process has a
// child, which may be doing the coder's work on the same core.
func (w *Waiting) Stop() (waited time.Duration, known bool) {
	if w == nil {
		return 0, false
	}
	total, err := w.read()
	_ = w.schedstat.Close() // it was only read
	return total - w.start, err == nil && !hasChild()
}

func hasChild() bool {
	err := unix.Waitid(unix.P_ALL, 0, new(unix.Siginfo), unix.WEXITED|unix.WNOHANG|unix.WNOWAIT|unix.WALL, nil)
	return !errors.Is(err, unix.ECHILD)
}

func (w *Waiting) read() (waited time.Duration, err error) {
	var line [64]byte
	n, _ := w.schedstat.ReadAt(line[:], 0) // the line is shorter, so it ends in io.EOF
	var ran time.Duration
	_, err = fmt.Fscan(bytes.NewReader(line[:n]), &ran, &waited)
	return waited, err
}
