package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show"
	"github.com/entrobench/entrobench/results/store"
)

// checkExport refuses a path that writeExport would lose a file at, or fail on.
// No list could name all that a plugin or its build reads, so the only content
// that an export may replace is an earlier report.
func checkExport(path string) error {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return store.CheckWritable(path)
	}
	if !info.Mode().IsRegular() || store.StandardStream(info) != nil {
		return nil
	}
	start, err := store.ReadStart(path)
	switch {
	case err != nil:
		return err
	case results.IsResults(start):
		return errors.New("that is a results file, which is never replaced")
	case isAppendedTo(path, info):
		return store.CheckOpens(path)
	case !show.IsReport(start):
		return errors.New("that would replace a file that is no entrobench report; remove it, or name another")
	}
	return store.CheckWritable(path)
}

// writeExport checks the path again, since a run gives a file time to appear there.
func writeExport(path string, content []byte) error {
	if err := checkExport(path); err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return store.Replace(path, content)
	}
	// A second descriptor would have an offset of its own, and the two would write over each other.
	if stream := store.StandardStream(info); stream != nil {
		_, err := stream.Write(content)
		return err
	}
	if !isAppendedTo(path, info) {
		return store.Replace(path, content)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}

// isAppendedTo reports whether another program made the file to collect output:
// a pipe or device, an inherited descriptor, an empty file, or the summary of a
// GitHub Actions step, which all of the step's commands add to.
func isAppendedTo(path string, info fs.FileInfo) bool {
	return !info.Mode().IsRegular() ||
		strings.HasPrefix(path, "/dev/fd/") ||
		info.Size() == 0 ||
		samePath(path, os.Getenv("GITHUB_STEP_SUMMARY"))
}

func samePath(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
	}
	absA, errA := filepath.Abs(a)
	absB, errB := filepath.Abs(b)
	return errA == nil && errB == nil && absA == absB
}
