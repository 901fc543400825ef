package main

// These checks try a write and undo it, since permission bits say nothing of
// read-only mounts, access lists or names that are too long.

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// checkWritable refuses a path that replaceFile would fail on, whatever is in the file.
func checkWritable(path string) error {
	if _, err := os.Stat(path); err != nil {
		probe, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return err
		}
		return errors.Join(probe.Close(), os.Remove(path))
	}
	if err := checkOpens(path); err != nil {
		return err
	}
	return checkFolder(filepath.Dir(resolved(path)))
}

func checkOpens(path string) error {
	probe, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return probe.Close()
}

// checkFolder refuses a folder that takes no new files, or that is missing and cannot be made.
func checkFolder(dir string) error {
	_, err := os.Lstat(dir)
	if parent := filepath.Dir(dir); errors.Is(err, fs.ErrNotExist) && parent != dir {
		return checkFolder(parent)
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
