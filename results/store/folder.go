package store

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/entrobench/entrobench/results"
)

// ReadParts reads results files in the order given. A folder stands for the
// results files in it, oldest first.
func ReadParts(paths []string) ([]results.Part, error) {
	var all []results.Part
	for _, path := range paths {
		parts, err := readPath(path)
		if err != nil {
			return nil, err
		}
		all = append(all, parts...)
	}
	return all, nil
}

func readPath(path string) ([]results.Part, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return readFolder(path)
	}
	run, err := results.ReadFile(path)
	return []results.Part{{Name: path, Run: run}}, err
}

func readFolder(dir string) ([]results.Part, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var parts []results.Part
	written := map[string]time.Time{}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		if !info.Mode().IsRegular() {
			continue
		}
		run, err := results.ReadFile(path)
		if errors.Is(err, results.ErrNotResults) {
			continue
		}
		if err != nil {
			return nil, err
		}
		parts = append(parts, results.Part{Name: path, Run: run})
		written[path] = info.ModTime()
	}
	if len(parts) == 0 {
		return nil, fmt.Errorf("%s holds no results files", dir)
	}
	// A header may have only whole seconds, and an archive may give its files one
	// time. The shorter name then goes first, which puts n9 before n10.
	slices.SortStableFunc(parts, func(a, b results.Part) int {
		return cmp.Or(
			a.Started.Compare(b.Started),
			written[a.Name].Compare(written[b.Name]),
			cmp.Compare(len(a.Name), len(b.Name)),
		)
	})
	return parts, nil
}
