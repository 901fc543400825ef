package meter

import (
	"bytes"
	"fmt"
	"os"
	"runtime/debug"

	"golang.org/x/sys/unix"
)

// Memory watches the resident memory of this process, so it sees C code too.
type Memory struct {
	start usage
	// children is what finished children had used by then. A script that ran some before it became the plugin leaves it set.
	children unix.Rusage
}

type usage struct {
	peak, resident, mappedFiles, anonymous int64
}

// WatchMemory starts from the present use. It returns nil if the kernel will not tell.
func WatchMemory() *Memory {
	debug.FreeOSMemory() // or free pages would hide what the plugin allocates
	const resetPeak = "5"
	if os.WriteFile("/proc/self/clear_refs", []byte(resetPeak), 0) != nil {
		return nil
	}
	start, err := readUsage()
	if err != nil {
		return nil
	}
	return &Memory{start: start, children: childrenUsage()}
}

func childrenUsage() (u unix.Rusage) {
	_ = unix.Getrusage(unix.RUSAGE_CHILDREN, &u) // it cannot fail with these arguments
	return u
}

// Held returns the resident memory that no file backs, once garbage is collected, or nil if that is not known.
func Held() *int64 {
	debug.FreeOSMemory()
	now, err := readUsage()
	if err != nil {
		return nil
	}
	return &now.anonymous
}

// Rise returns how far memory rose at its highest, without program code that
// was paged in. It returns nil if that is not known.
func (m *Memory) Rise() *int64 {
	if m == nil {
		return nil
	}
	now, err := readUsage()
	if err != nil {
		return nil
	}
	rise := max(0, now.peak-m.start.resident-(now.mappedFiles-m.start.mappedFiles))
	// Linux starts a child's figure at its parent's, so only a clearly higher one says anything.
	children := childrenUsage()
	childPeak := int64(children.Maxrss) << 10 //nolint:unconvert // 32 bits on some CPUs
	if children.Maxrss > m.children.Maxrss && childPeak > now.peak+now.peak/8 {
		rise += childPeak
	}
	return &rise
}

func readUsage() (u usage, err error) {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return u, err
	}
	for key, field := range map[string]*int64{"VmHWM:": &u.peak, "VmRSS:": &u.resident, "RssFile:": &u.mappedFiles, "RssAnon:": &u.anonymous} {
		_, value, _ := bytes.Cut(status, []byte(key))
		if _, err := fmt.Fscan(bytes.NewReader(value), field); err != nil {
			return u, err
		}
		*field <<= 10
	}
	return u, nil
}
