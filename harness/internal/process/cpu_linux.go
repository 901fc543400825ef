package process

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// pinThreads pins each thread of a process. One that has ended, or may not be pinned, is left.
func pinThreads(pid int, cpu CPU) {
	var one unix.CPUSet
	one.Set(int(cpu))
	threads, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	for _, thread := range threads {
		if id, err := strconv.Atoi(thread.Name()); err == nil {
			_ = unix.SchedSetaffinity(id, &one)
		}
	}
}

// startOn pins the forking thread, whose mask and policy all threads of the child inherit.
// Where pinning is not allowed, the plugin runs unpinned.
func startOn(cmd *exec.Cmd, cpu CPU) error {
	// This covers the moment before the guard knows of the child. It follows
	// the forking thread, and Go ends no thread that is unlocked.
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var all, one unix.CPUSet
	if cpu != AnyCPU && unix.SchedGetaffinity(0, &all) == nil {
		one.Set(int(cpu))
		_ = unix.SchedSetaffinity(0, &one)
		defer func() { _ = unix.SchedSetaffinity(0, &all) }()
		defer asBatch()()
	}
	return cmd.Start()
}

// asBatch makes the calling thread one that does not preempt another when it wakes, until restore.
// A runtime's helper threads share the core of a pinned plugin. Go's monitor wakes 50 times in
// the first 5 ms of a turn, which would slow those by 45% on a virtual machine.
func asBatch() (restore func()) {
	usual, err := unix.SchedGetAttr(0, 0)
	if err != nil || usual.Policy != unix.SCHED_NORMAL {
		return func() {}
	}
	batch := *usual
	batch.Policy = unix.SCHED_BATCH
	_ = unix.SchedSetAttr(0, &batch, 0) // where that is not allowed, the plugin runs as the host does
	return func() { _ = unix.SchedSetAttr(0, usual, 0) }
}
