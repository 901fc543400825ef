package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show"
)

// checkExport refuses a path that writeExport would lose a file at, or fail on.
// No list could name all that a plugin or its build reads, so the only content
// that an export may replace is an earlier report.
func checkExport(path string) error {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return checkWritable(path)
	}
	if !info.Mode().IsRegular() || standardStream(info) != nil {
		return nil
	}
	start, err := readStart(path)
	switch {
	case err != nil:
		return err
	case results.IsResults(start):
		return errors.New("that is a results file, which is never replaced")
	case isAppendedTo(path, info):
		return checkOpens(path)
	case !show.IsReport(start):
		return errors.New("that would replace a file that is no entrobench report; remove it, or name another")
	}
	return checkWritable(path)
}

// writeExport checks the path again, since a run gives a file time to appear there.
func writeExport(path string, content []byte) error {
	if err := checkExport(path); err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return replaceFile(path, content)
	}
	// A second descriptor would have an offset of its own, and the two would write over each other.
	if stream := standardStream(info); stream != nil {
		_, err := stream.Write(content)
		return err
	}
	if !isAppendedTo(path, info) {
		return replaceFile(path, content)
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

// standardStream returns standard output or standard error, if it leads to the file.
func standardStream(info fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := stream.Stat(); err == nil && os.SameFile(own, info) {
			return stream
		}
	}
	return nil
}

// readStart returns enough of a file to tell a report or a results file by.
func readStart(path string) ([]byte, error) {
	const length = 1024
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	start, err := io.ReadAll(io.LimitReader(file, length))
	return start, errors.Join(err, file.Close())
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
