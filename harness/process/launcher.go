// Package process starts plugins, explains their deaths and leaves none behind.
package process

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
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
