package store

// These checks try a write and undo it, since permission bits say nothing of
// read-only mounts, access lists or names that are too long.

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// CheckWritable refuses a path that Replace would fail on, whatever is in the file.
func CheckWritable(path string) error {
	if _, err := os.Stat(path); err != nil {
		probe, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return err
		}
		return errors.Join(probe.Close(), os.Remove(path))
	}
	if err := CheckOpens(path); err != nil {
		return err
	}
	return CheckFolder(filepath.Dir(resolved(path)))
}

// CheckOpens refuses a file that cannot be opened for writing.
func CheckOpens(path string) error {
	probe, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return probe.Close()
}

// CheckFolder refuses a folder that takes no new files, or that is missing and cannot be made.
func CheckFolder(dir string) error {
	_, err := os.Lstat(dir)
	if parent := filepath.Dir(dir); errors.Is(err, fs.ErrNotExist) && parent != dir {
		return CheckFolder(parent)
	}
	probe, err := os.MkdirTemp(dir, ".entrobench")
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err // without the probe's name
	}
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", dir, err)
	}
	return os.Remove(probe)
}
