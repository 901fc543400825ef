package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/adrg/xdg"
	"github.com/gofrs/flock"
	"github.com/google/renameio/v2/maybe"
	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/results"
)

const lockSuffix = ".lock"

// A resultsFile is where a command stores its run.
type resultsFile struct {
	path   string
	resume bool
	lock   *flock.Flock
}

func addResultsFlag(cmd *cobra.Command) *resultsFile {
	f := &resultsFile{}
	cmd.Flags().StringVarP(&f.path, "output", "o", "", "results `file` to create (default: a new one in the user's state folder)")
	return f
}

// claim refuses the file before any slow set-up, or else keeps other runs from it until release.
func (f *resultsFile) claim(ctx context.Context) error {
	switch _, err := os.Lstat(f.path); {
	case f.path == "" && f.resume:
		return errors.New("--resume needs -o, the results file to go on with")
	case f.path == "":
		return nil
	case err == nil && !f.resume:
		return fmt.Errorf("%s exists, and results are never written over a file; run --resume goes on with one", f.path)
	}
	return f.takeLock(ctx)
}

// takeLock locks a file beside the results, since resuming replaces those. It
// waits a moment for a run that was just killed to let go.
func (f *resultsFile) takeLock(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	for {
		lock := flock.New(resolved(f.path)+lockSuffix, flock.SetPermissions(0o666))
		if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
			return fmt.Errorf("another run is writing %s", f.path)
		} else if err != nil {
			return fmt.Errorf("cannot write %s: %w", f.path, err)
		}
		// The last holder may have removed the lock's file while we opened it.
		held, _ := lock.Stat()
		if named, err := os.Stat(lock.Path()); err == nil && os.SameFile(held, named) {
			f.lock = lock
			return nil
		}
		_ = lock.Close()
	}
}

func (f *resultsFile) release() {
	if f.lock == nil {
		return
	}
	// Windows removes no open file.
	if err := os.Remove(f.lock.Path()); f.lock.Close() == nil && err != nil {
		_ = os.Remove(f.lock.Path())
	}
}

// earlier returns nil if there is nothing to resume.
func (f *resultsFile) earlier() (*results.Run, error) {
	if !f.resume {
		return nil, nil
	}
	run, err := results.ReadFile(f.path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, results.ErrUnstarted) {
		return nil, nil
	}
	return run, err
}

// start writes what the run holds so far, and returns the writer for the rest.
func (f *resultsFile) start(ctx context.Context, run *results.Run) (_ *results.Writer, file *os.File, err error) {
	var text bytes.Buffer
	w, err := results.NewWriter(&text, run)
	switch {
	case err != nil:
	case f.resume:
		if err = replaceFile(f.path, text.Bytes()); err == nil {
			text.Reset()
			file, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
		}
	case f.path != "":
		file, err = os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	default:
		file, err = f.inStateFolder(ctx)
	}
	if err != nil {
		return nil, nil, err
	}
	if _, err := text.WriteTo(file); err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	w.Out = file
	return w, file, nil
}

func (f *resultsFile) inStateFolder(ctx context.Context) (*os.File, error) {
	dir := filepath.Join(xdg.StateHome, "entrobench")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, fmt.Errorf("%w; name a results file with -o", err)
	}
	file, err := os.CreateTemp(dir, time.Now().Format("2006-01-02T150405")+"-*.txt")
	if err != nil {
		return nil, err
	}
	f.path = file.Name()
	return file, f.takeLock(ctx)
}

func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// replaceFile leaves the old content or the new, whatever happens.
func replaceFile(path string, content []byte) error {
	return maybe.WriteFile(resolved(path), content, 0o666)
}
