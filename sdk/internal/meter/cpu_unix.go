//go:build unix

package meter

import (
	"time"

	"golang.org/x/sys/unix"
)

// CPUTime is the time that this process and its finished children have run.
func CPUTime() time.Duration {
	// Neither call can fail with these arguments.
	var own unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &own)
	var children unix.Rusage
	_ = unix.Getrusage(unix.RUSAGE_CHILDREN, &children)
	return time.Duration(own.Nano() + children.Utime.Nano() + children.Stime.Nano())
}
