package exec

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// Linux starts a child's peak memory at that of its parent, which here holds the
// data and a whole runtime. So the tool is forked from a small shell, which then
// exits and leaves it to this process to wait for.
//
// The tool reads descriptor 3, whose other end only the shell holds, so that it
// cannot end before the shell and be waited for by that. The shell writes the
// tool's process ID to descriptor 5. The arguments are never read as shell code.
const orphanScript = `exec 6<&0; (exec 4>&- 5>&-; read -r _ <&3; exec "$@" <&6 3<&- 6<&-) & echo $! >&5`

const shell = "/bin/sh"

// run is cmd.Run, and notes the tool's peak memory if it can.
func (m *meter) run(cmd *exec.Cmd) error {
	if _, err := os.Stat(shell); err != nil || unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != nil {
		return cmd.Run()
	}
	pid, err := runOrphan(cmd)
	if err != nil {
		return err
	}
	tool, err := os.FindProcess(pid)
	if err != nil {
		return err
	}
	state, err := tool.Wait()
	if err != nil {
		return err
	}
	if !state.Success() {
		return &exec.ExitError{ProcessState: state}
	}
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss) << 10 //nolint:unconvert // 32 bits on some CPUs
	if m.peak == nil || peak > *m.peak {
		m.peak = &peak
	}
	return nil
}

// runOrphan returns when the tool has closed its output.
func runOrphan(cmd *exec.Cmd) (pid int, _ error) {
	gateOut, gateIn, gateErr := os.Pipe()
	pidOut, pidIn, pidErr := os.Pipe()
	defer func() { _ = pidOut.Close() }()
	cmd.Path, cmd.Args = shell, append([]string{"sh", "-c", orphanScript, "sh", cmd.Path}, cmd.Args[1:]...)
	cmd.ExtraFiles = []*os.File{gateOut, gateIn, pidIn}
	err := errors.Join(gateErr, pidErr)
	if err == nil {
		err = cmd.Start()
	}
	for _, f := range cmd.ExtraFiles {
		_ = f.Close() // the shell has its own
	}
	if err != nil {
		return 0, err
	}
	_, err = fmt.Fscan(pidOut, &pid)
	return pid, errors.Join(err, cmd.Wait())
}
