package process

import (
	"errors"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

const unixSockets = false

// Windows needs no guard process: it ends a job when the last handle to it closes.
type guard struct{}

func startGuard(string, []string) (*guard, error) { return &guard{}, nil }

func (*guard) close() error { return nil }

// A group is a process and all that it starts.
type group struct {
	job windows.Handle
}

func (*guard) start(cmd *exec.Cmd, cpu CPU) (*group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
		err = startOn(cmd, cpu)
	}
	if err != nil {
		return nil, errors.Join(err, windows.CloseHandle(job))
	}
	var assigned error
	err = cmd.Process.WithHandle(func(h uintptr) { assigned = windows.AssignProcessToJobObject(job, windows.Handle(h)) })
	if err = errors.Join(err, assigned); err != nil {
		return nil, errors.Join(err, cmd.Process.Kill(), windows.CloseHandle(job))
	}
	return &group{job}, nil
}

func (g *group) kill() { _ = windows.TerminateJobObject(g.job, 1) }

// Windows has no documented way to suspend a job.
func (*group) pause()  {}
func (*group) resume() {}

func (g *group) release() { _ = windows.CloseHandle(g.job) }
