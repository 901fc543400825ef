package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/adrg/xdg"

	"github.com/entrobench/entrobench/harness"
	"github.com/entrobench/entrobench/results"
)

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
