package results

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// ReadParts reads results files in the order given. A folder stands for the
// results files in it, oldest first.
func ReadParts(paths []string) ([]Part, error) {
	var all []Part
	for _, path := range paths {
		parts, err := readPath(path)
		if err != nil {
			return nil, err
		}
		all = append(all, parts...)
	}
	return all, nil
}

func readPath(path string) ([]Part, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return readFolder(path)
	}
	run, err := ReadFile(path)
	return []Part{{Name: path, Run: run}}, err
}

func readFolder(dir string) ([]Part, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var parts []Part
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
		run, err := ReadFile(path)
		if errors.Is(err, ErrNotResults) {
			continue
		}
		if err != nil {
			return nil, err
		}
		parts = append(parts, Part{Name: path, Run: run})
		written[path] = info.ModTime()
	}
	if len(parts) == 0 {
		return nil, fmt.Errorf("%s holds no results files", dir)
	}
	// A header may have only whole seconds, and an archive may give its files one
	// time. The shorter name then goes first, which puts n9 before n10.
	slices.SortStableFunc(parts, func(a, b Part) int {
		return cmp.Or(
			a.Started.Compare(b.Started),
			written[a.Name].Compare(written[b.Name]),
			cmp.Compare(len(a.Name), len(b.Name)),
		)
	})
	return parts, nil
}
