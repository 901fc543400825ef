package main

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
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
	p.expect(steps)
	var workers sync.WaitGroup
	for _, report := range []func(){p.step, p.clear, func() { p.Status("busy") }, func() { p.Note("a note") }} {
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
