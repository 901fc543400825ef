// Package store keeps results safe on disk. A results file is created once and
// then only appended to, under a lock. One that must be rewritten, to resume a
// run or to accept a baseline, is replaced atomically.
package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2/maybe"

	"github.com/entrobench/entrobench/results"
)

// LockSuffix makes the name of a results file's lock.
const LockSuffix = ".lock"

// A Target says where a run is to be stored. The zero value stores nothing.
type Target struct {
	// Path is the file to create. It is never written over, unless Resume is set.
	Path string
	// Folder gets a file with a new name, if Path is "".
	Folder string
	// Resume goes on with the run that Path holds, if it exists.
	Resume bool
}

// A File is a target that this process has claimed.
type File struct {
	Target
	lock   *flock.Flock
	out    *os.File
	writer *results.Writer
}

// Claim refuses the target before any slow work, or else keeps other runs from it until Close.
func Claim(ctx context.Context, t Target) (*File, error) {
	f := &File{Target: t}
	_, err := os.Lstat(t.Path)
	switch {
	case t.Path == "" && t.Resume:
		return nil, errors.New("--resume needs -o, the results file to go on with")
	case t.Path == "":
		return f, nil
	case err == nil && !t.Resume:
		return nil, fmt.Errorf("%s exists, and results are never written over a file; run --resume goes on with one", t.Path)
	}
	if err := f.takeLock(ctx); err != nil {
		return nil, err
	}
	return f, nil
}

// Save stores a whole run, and returns the path of its file.
func Save(ctx context.Context, t Target, run *results.Run) (path string, _ error) {
	f, err := Claim(ctx, t)
	if err != nil {
		return "", err
	}
	err = f.Start(ctx, run)
	return f.Path, errors.Join(err, f.Close())
}

// takeLock locks a file beside the results, since resuming replaces those. It
// waits a moment for a run that was just killed to let go.
func (f *File) takeLock(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	path := resolved(f.Path) + LockSuffix
	// A lock is empty, and is removed at the end. This is somebody's file, such as a Cargo.lock.
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		return fmt.Errorf("%s needs the name %s for its lock, and another file has it; name other results", f.Path, path)
	}
	for {
		lock := flock.New(path, flock.SetPermissions(0o666))
		_, err := lock.TryLockContext(ctx, 20*time.Millisecond)
		if errors.Is(err, context.DeadlineExceeded) {
			return fmt.Errorf("another run is writing %s", f.Path)
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", f.Path, err)
		}
		// The last holder may have removed the lock's file while we opened it.
		held, _ := lock.Stat()
		named, err := os.Stat(lock.Path())
		if err == nil && os.SameFile(held, named) {
			f.lock = lock
			return nil
		}
		_ = lock.Close()
	}
}

// Earlier returns the run to resume, or nil if there is none.
func (f *File) Earlier() (*results.Run, error) {
	if !f.Resume {
		return nil, nil
	}
	run, err := results.ReadFile(f.Path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, results.ErrUnstarted) {
		return nil, nil
	}
	return run, err
}

// Start writes what the run holds so far. Path then names the file, if there is one.
func (f *File) Start(ctx context.Context, run *results.Run) error {
	if f.Path == "" && f.Folder == "" {
		return nil
	}
	var start bytes.Buffer
	writer, err := results.NewWriter(&start, run)
	if err != nil {
		return err
	}
	switch {
	case f.Resume:
		err = f.replace(start.Bytes())
		start.Reset()
	case f.Path != "":
		f.out, err = os.OpenFile(f.Path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	default:
		err = f.createInFolder(ctx)
	}
	if err != nil {
		return err
	}
	writer.Out = f.out
	f.writer = writer
	_, err = start.WriteTo(f.out)
	return err
}

func (f *File) replace(content []byte) (err error) {
	if err := Replace(f.Path, content); err != nil {
		return err
	}
	f.out, err = os.OpenFile(f.Path, os.O_WRONLY|os.O_APPEND, 0)
	return err
}

func (f *File) createInFolder(ctx context.Context) (err error) {
	if err := os.MkdirAll(f.Folder, 0o755); err != nil {
		return fmt.Errorf("%w; name a results file with -o", err)
	}
	f.out, err = os.CreateTemp(f.Folder, time.Now().Format("2006-01-02T150405")+"-*.txt")
	if err != nil {
		return err
	}
	f.Path = f.out.Name()
	return f.takeLock(ctx)
}

// Append adds finished cells.
func (f *File) Append(cells ...*results.Cell) error {
	if f.writer == nil {
		return nil
	}
	return f.writer.Write(cells...)
}

// Close ends the file and lets other runs have it.
func (f *File) Close() (err error) {
	if f.out != nil {
		err = f.out.Close()
	}
	if f.lock == nil {
		return err
	}
	// The lock's file goes while it is still held. Windows removes no open file, so there it goes afterwards.
	stillThere := os.Remove(f.lock.Path()) != nil
	_ = f.lock.Close()
	if stillThere {
		_ = os.Remove(f.lock.Path())
	}
	return err
}

func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// Replace leaves the file with its old content or the new, whatever happens.
func Replace(path string, content []byte) error {
	return maybe.WriteFile(resolved(path), content, 0o666)
}
