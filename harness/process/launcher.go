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

// A Launcher starts plugins and owns the temporary files of one command. Both
// are gone when it is closed or the host dies.
type Launcher struct {
	// Scratch is a private folder for temporary files.
	Scratch string
	// MemoryLimit, if not 0, is the most that a plugin and its children may hold.
	MemoryLimit int64

	sockets string
	threads int
	guard   *guard
}

// NewLauncher needs self, a program that calls Guard first in main. Each plugin
// gets that many threads.
func NewLauncher(self string, threads int) (_ *Launcher, err error) {
	l := &Launcher{threads: threads}
	defer func() {
		if err != nil {
			err = errors.Join(fmt.Errorf("setting up temporary files: %w", err), removeAll(l.dirs()))
		}
	}()
	if l.Scratch, err = privateDir(os.TempDir()); err != nil {
		return nil, err
	}
	if l.sockets = l.Scratch; unixSockets && len(l.sockets) > maxSocketDir {
		if l.sockets, err = privateDir("/tmp"); err != nil {
			return nil, err
		}
	}
	l.guard, err = startGuard(self, l.dirs())
	return l, err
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
func (l *Launcher) Run(ctx context.Context, dir string, args []string) (printed string, _ error) {
	log := &output{onFlood: func() {}}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, log, log, 100*time.Millisecond
	group, err := l.guard.start(cmd, AnyCPU)
	if err != nil {
		return "", err
	}
	defer group.release()
	defer group.kill()
	defer context.AfterFunc(ctx, group.kill)()
	if err = cmd.Wait(); errors.Is(err, exec.ErrWaitDelay) {
		err = nil // it left a helper running, such as a compiler's cache
	}
	return strings.TrimSpace(string(log.text())), cmp.Or(ctx.Err(), err)
}
