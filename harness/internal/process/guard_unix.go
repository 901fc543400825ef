//go:build unix

package process

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
)

const (
	unixSockets = true
	guardArg    = "__guard"
)

// A guard is a small process that outlives the host, even after SIGKILL. The
// host tells it of each plugin's process group. When that pipe closes, it kills
// the groups that are left and removes the temporary files.
type guard struct {
	cmd  *exec.Cmd
	pipe io.WriteCloser
}

// The guard is the host's own executable, which may be any program or test. So
// it does its work and exits before that program's main function can run.
func init() {
	if len(os.Args) < 2 || os.Args[1] != guardArg {
		return
	}
	groups := map[int]bool{}
	for {
		var group int // negative once it has ended
		if _, err := fmt.Fscanln(os.Stdin, &group); err != nil {
			break
		}
		delete(groups, -group)
		if group > 1 {
			groups[group] = true
		}
	}
	for group := range groups {
		_ = syscall.Kill(-group, syscall.SIGKILL) // it may be gone
	}
	for range 3 { // a dying plugin may write once more
		if removeAll(os.Args[2:]) == nil {
			break
		}
	}
	os.Exit(0)
}

func startGuard(self string, dirs []string) (_ *guard, err error) {
	g := &guard{cmd: exec.Command(self, append([]string{guardArg}, dirs...)...)}
	g.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if g.pipe, err = g.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	return g, g.cmd.Start()
}

func (g *guard) close() error { return errors.Join(g.pipe.Close(), g.cmd.Wait()) }

// A group is a process and all that it starts.
type group struct {
	guard *guard
	id    int
}

func (g *guard) start(cmd *exec.Cmd, cpu CPU) (*group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := startOn(cmd, cpu); err != nil {
		return nil, err
	}
	_, _ = fmt.Fprintln(g.pipe, cmd.Process.Pid) // without the guard, the host still ends its plugins
	return &group{g, cmd.Process.Pid}, nil
}

func (g *group) kill() { _ = syscall.Kill(-g.id, syscall.SIGKILL) }

func (g *group) pause()  { _ = syscall.Kill(-g.id, syscall.SIGSTOP) }
func (g *group) resume() { _ = syscall.Kill(-g.id, syscall.SIGCONT) }

func (g *group) release() { _, _ = fmt.Fprintln(g.guard.pipe, -g.id) }
