package process

import (
	"os/exec"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// PickCPU returns the core for the next timed processes: the one that the
// kernel has just chosen for the host, which steers clear of other work.
func (l *Launcher) PickCPU() CPU {
	var cpu uint32
	if _, _, errno := unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&cpu)), 0, 0); errno != 0 || l.Threads > 1 {
		return AnyCPU
	}
	return CPU(cpu)
}

// startOn pins the forking thread, whose mask all threads of the child inherit.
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
	}
	return cmd.Start()
}
