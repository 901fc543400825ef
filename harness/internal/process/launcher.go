// Package process starts plugins, explains their deaths and leaves none behind.
package process

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// maxSocketDir leaves room for go-plugin's own names within the 104 bytes that
// a socket's path may have.
const maxSocketDir = 60

// minStartTimeout keeps a short --timeout from failing an interpreter's start.
const minStartTimeout = 5 * time.Second

// Limits hold for each plugin process.
type Limits struct {
	Threads int
	// Memory, if not 0, is the most bytes that a plugin and its children may hold.
	Memory int64
	// Timeout, if not 0, is the limit for any one call.
	Timeout time.Duration
}

// CallTimeout is the limit for one call on this many bytes. By default it allows a coder as slow as 33 KB/s.
func (l Limits) CallTimeout(bytes int64) time.Duration {
	return cmp.Or(l.Timeout, time.Minute+time.Duration(bytes)*30*time.Microsecond)
}

// StartTimeout is the limit for a start, and for a call that codes nothing.
func (l Limits) StartTimeout() time.Duration { return max(l.CallTimeout(0), minStartTimeout) }

// A Launcher starts plugins and owns the temporary files of one command. Both
// are gone when it is closed or the host dies.
type Launcher struct {
	Limits
	// Self is the host's own executable.
	Self string
	// Scratch is a private folder for temporary files.
	Scratch string

	sockets string
	guard   *guard
}

// NewLauncher makes the temporary folders and starts the guard.
func NewLauncher(limits Limits) (*Launcher, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	l := &Launcher{Limits: limits, Self: self}
	if err := l.setUp(); err != nil {
		return nil, errors.Join(fmt.Errorf("setting up temporary files: %w", err), removeAll(l.dirs()))
	}
	return l, nil
}

func (l *Launcher) setUp() (err error) {
	if l.Scratch, err = privateDir(os.TempDir()); err != nil {
		return err
	}
	l.sockets = l.Scratch
	if unixSockets && len(l.sockets) > maxSocketDir {
		if l.sockets, err = privateDir("/tmp"); err != nil {
			return err
		}
	}
	l.guard, err = startGuard(l.Self, l.dirs())
	return err
}

func privateDir(parent string) (string, error) {
	parent, err := filepath.Abs(parent)
	if err != nil {
		return "", err
	}
	return os.MkdirTemp(parent, "entrobench")
}

func (l *Launcher) dirs() []string { return slices.Compact([]string{l.Scratch, l.sockets}) }

// Close ends any plugin that is left and removes the temporary files.
func (l *Launcher) Close() error { return errors.Join(l.guard.close(), removeAll(l.dirs())) }

func removeAll(dirs []string) (err error) {
	for _, dir := range dirs {
		err = errors.Join(err, os.RemoveAll(dir))
	}
	return err
}

// Run runs a command to its end, and returns the last of what it printed. As
// with a plugin, nothing that it starts outlives it.
func (l *Launcher) Run(ctx context.Context, dir string, env, args []string) (printed string, _ error) {
	log := &output{onFlood: func() {}}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, log, log, 100*time.Millisecond
	cmd.Env = append(slices.Clip(env), "PWD="+dir)
	group, err := l.guard.start(cmd, AnyCPU)
	if err != nil {
		return "", err
	}
	defer group.release()
	defer group.kill()
	defer context.AfterFunc(ctx, group.kill)()
	err = cmd.Wait()
	if errors.Is(err, exec.ErrWaitDelay) {
		err = nil // it left a helper running, such as a compiler's cache
	}
	return strings.TrimSpace(string(log.text())), cmp.Or(ctx.Err(), err)
}
