package main

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/entrobench/entrobench/results"
)

// Workers report while the host prints. The race detector does most of this test's work.
func TestProgressIsSafeForConcurrentUse(t *testing.T) {
	const steps = 200
	path := filepath.Join(t.TempDir(), "terminal")
	out, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = out.Close() }()
	p := &progress{out: out, terminal: true}
	p.Expect(steps)
	var workers sync.WaitGroup
	done := func() { p.Done(&results.Cell{Status: results.OK}) }
	for _, report := range []func(){done, p.clear, func() { p.Status("busy") }, func() { p.Note("a note") }} {
		workers.Go(func() {
			for range steps {
				report()
			}
		})
	}
	workers.Wait()
	text, err := os.ReadFile(path)
	if notes := strings.Count(string(text), "a note\n"); err != nil || notes != steps {
		t.Errorf("%d notes, %v", notes, err)
	}
}
