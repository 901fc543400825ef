package instructions

import (
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"
)

// events holds a counter for each thread. Each also counts the threads that its own starts.
type events struct {
	threads []*os.File
	counts  []Count
	err     error
}

// Hardware returns the CPU's own counter. Most virtual machines have none.
func Hardware() (Counter, error) {
	return openEvents(unix.PERF_TYPE_HARDWARE, unix.PERF_COUNT_HW_INSTRUCTIONS)
}

func openEvents(kind uint32, event uint64) (Counter, error) {
	attr := unix.PerfEventAttr{
		Type:        kind,
		Config:      event,
		Size:        uint32(unsafe.Sizeof(unix.PerfEventAttr{})),
		Read_format: unix.PERF_FORMAT_TOTAL_TIME_ENABLED | unix.PERF_FORMAT_TOTAL_TIME_RUNNING,
		Bits:        unix.PerfBitExcludeKernel | unix.PerfBitExcludeHv | unix.PerfBitInherit,
	}
	threads, err := os.ReadDir("/proc/self/task")
	if err != nil {
		return nil, err
	}
	all := &events{}
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name()) // the names are numbers
		const anyCPU, noGroup = -1, -1
		fd, err := unix.PerfEventOpen(&attr, id, anyCPU, noGroup, unix.PERF_FLAG_FD_CLOEXEC)
		if errors.Is(err, unix.ESRCH) {
			continue // it has just ended
		}
		if err != nil {
			_, _ = all.Stop()
			return nil, err
		}
		all.threads = append(all.threads, os.NewFile(uintptr(fd), "counter"))
	}
	return all, nil
}

func (e *events) Repeats() int { return 5 }

func (e *events) Count(call func()) {
	before, errBefore := e.read()
	call()
	after, errAfter := e.read()
	e.counts = append(e.counts, Count{Total: after - before})
	e.err = cmp.Or(e.err, errBefore, errAfter)
}

func (e *events) read() (sum int64, _ error) {
	var reading [3 * 8]byte
	for _, f := range e.threads {
		if _, err := io.ReadFull(f, reading[:]); err != nil {
			return 0, err
		}
		count, enabled, running := reading[:8], reading[8:16], reading[16:]
		// That happens when the counter is shared, or on a CPU with two kinds of core.
		if string(enabled) != string(running) {
			return 0, errors.New("the counter was off for part of the time")
		}
		sum += int64(binary.NativeEndian.Uint64(count))
	}
	return sum, nil
}

func (e *events) Stop() ([]Count, error) {
	for _, f := range e.threads {
		_ = f.Close() // it was only read
	}
	return e.counts, e.err
}
