package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/adrg/xdg"
	"github.com/google/renameio/v2/maybe"
	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/harness"
	"github.com/entrobench/entrobench/results"
)

func addResultsFlag(cmd *cobra.Command) *string {
	return cmd.Flags().StringP("output", "o", "", "results `file` to create (default: a new one in the user's state folder)")
}

// A measurement gives each cell of a plan to emit when it is done.
type measurement func(emit func(*results.Cell) error) error

// record writes run to a new results file, and adds the measured cells to both.
func (s session) record(run *results.Run, pairs []harness.Pair, path string, measure measurement) (err error) {
	file, err := createResults(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	s.progress.printf("results: %s", file.Name())
	w, err := results.NewWriter(file, run)
	if err != nil {
		return err
	}
	const mostReported = 20
	failures := 0
	s.progress.expect(len(pairs))
	err = measure(func(c *results.Cell) error {
		if c.Status == results.Failed {
			if failures++; failures <= mostReported {
				s.progress.printf("%s failed on %s: %s", c.Plugin.Label, c.File.Name, c.Error)
			}
		}
		s.progress.step()
		run.Cells = append(run.Cells, c)
		return w.Write(c)
	})
	s.progress.clear()
	place := make(map[results.Key]int, len(pairs))
	for i, p := range pairs {
		place[s.NewCell(p).Key()] = i
	}
	slices.SortStableFunc(run.Cells, func(a, b *results.Cell) int { return place[a.Key()] - place[b.Key()] })
	return err
}

// replaceFile leaves the old content or the new, whatever happens.
func replaceFile(path string, content []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return maybe.WriteFile(path, content, 0o644)
}

// createResults makes a new results file, at path or else in the state folder.
func createResults(path string) (*os.File, error) {
	if path != "" {
		f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			return nil, existsError(path)
		}
		return f, err
	}
	dir := filepath.Join(xdg.StateHome, "entrobench")
	err := os.MkdirAll(dir, 0o755)
	if err != nil {
		return nil, fmt.Errorf("%w; name a results file with -o", err)
	}
	return os.CreateTemp(dir, time.Now().Format("2006-01-02T150405")+"-*.txt")
}

// checkNew refuses a results file before any slow set-up.
func checkNew(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return existsError(path)
	}
	return nil
}

func existsError(path string) error {
	return fmt.Errorf("%s exists, and results are never written over a file", path)
}

// header describes a run of these pairs.
func (s session) header(pairs []harness.Pair) results.Header {
	h := results.Header{
		Format: results.Format, Entrobench: version(), Started: time.Now().UTC().Truncate(time.Second), Command: []string{"entrobench"},
		Machine: s.Machine, Threads: s.Suite.Threads, SizeOnly: s.Suite.SizeOnly, Datasets: map[string]int{}, Planned: len(pairs),
	}
	for _, arg := range os.Args[1:] {
		h.Command = append(h.Command, urlSecrets.ReplaceAllString(arg, "$1$2"))
	}
	seen := map[string]bool{}
	for _, p := range pairs {
		if !seen[p.File.Name] {
			seen[p.File.Name] = true
			h.Datasets[p.File.Dataset]++
		}
	}
	return h
}

// urlSecrets matches an address, and keeps all but its user, password and query.
var urlSecrets = regexp.MustCompile(`(https?://)(?:[^/\s]*@)?([^?\s]*)\S*`)
