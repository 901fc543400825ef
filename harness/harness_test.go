package harness_test

import (
	"context"
	"errors"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness"
	"github.com/entrobench/entrobench/results"
)

func sizesOf(plugins ...string) harness.Options {
	suite := configs.Defaults()
	suite.Data = []string{"gen:markov:order=1,alphabet=4,size=10KB"}
	suite.Plugins = plugins
	suite.SizeOnly = true
	return harness.Options{Suite: suite}
}

func TestLoadedSuiteRunsWithoutFlags(t *testing.T) {
	suite, err := configs.Load("", nil, []string{"gen:zipf:size=1KB"})
	if err != nil {
		t.Fatal(err)
	}
	suite.Plugins, suite.Samples = []string{"huffman"}, 1
	run, err := harness.Run(t.Context(), harness.RunOptions{Options: harness.Options{Suite: *suite}})
	if err != nil {
		t.Fatal(err)
	}
	if speed := run.Summarize()[0].Coders[0].Decode; speed == nil || speed.Typical() <= 0 {
		t.Errorf("the speed is %+v", speed)
	}
}

func TestCheckAgainstABaselineLeavesItsOptionsAlone(t *testing.T) {
	options := func(spec, baseline string) harness.CheckOptions {
		o := harness.CheckOptions{Options: sizesOf(spec), Baseline: baseline}
		o.Suite.SizeOnly = false
		return o
	}
	baseline := filepath.Join(t.TempDir(), "sizes.txt")
	accept := options("arith:order=1,as=coder", baseline)
	accept.Update = true
	if _, err := harness.Check(t.Context(), accept); err != nil {
		t.Fatal(err)
	}
	for spec, passes := range map[string]bool{"arith:order=1,as=coder": true, "arith:order=0,as=coder": false} {
		o := options(spec, baseline)
		check, err := harness.Check(t.Context(), o)
		if err != nil {
			t.Fatal(err)
		}
		if (check.Err() == nil) != passes {
			t.Errorf("%s: %v", spec, check.Err())
		}
		if !reflect.DeepEqual(o, options(spec, baseline)) {
			t.Errorf("the options became %+v", o)
		}
	}
}

// onCell is a Progress that hears only of cells.
type onCell struct {
	harness.Progress
	status func(text string)
	done   func()
}

func (onCell) Expect(int)                     {}
func (onCell) Advance(float64, time.Duration) {}
func (s onCell) Status(text string)           { s.status(text) }
func (s onCell) Done(*results.Cell)           { s.done() }

func TestCancelledRunReturnsWhatItHas(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o := sizesOf("huffman", "arith:order=0..2")
	o.Suite.SizeOnly = false
	// Each of the four is named once for its size, and then for each of its timers.
	var named atomic.Int32
	o.Progress = onCell{done: func() {}, status: func(text string) {
		if strings.Contains(text, " on ") && named.Add(1) > 4 {
			cancel()
		}
	}}
	run, err := harness.Run(ctx, harness.RunOptions{Options: o})
	if !errors.Is(err, context.Canceled) || run == nil || len(run.Cells) != 4 {
		t.Fatalf("the run is %+v, and the error %v", run, err)
	}
	for _, c := range run.Cells {
		if !c.Interrupted || c.EncodedBytes == 0 {
			t.Errorf("%s has %d bytes, and interrupted is %v", c.Plugin.Label, c.EncodedBytes, c.Interrupted)
		}
	}
}

func TestCheckSaysWhyItFailed(t *testing.T) {
	for head, want := range map[string]string{
		"arith:order=0":                "the size grew by",
		"exec:encode=cat,decode=false": "failed: decode",
	} {
		check, err := harness.Check(t.Context(), harness.CheckOptions{Options: sizesOf(), Base: "arith:order=1", Head: head})
		if err != nil {
			t.Fatal(err)
		}
		if err := check.Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: the error is %v, want %q", head, err, want)
		}
	}
}

func TestTimedCallsWaitForEachOther(t *testing.T) {
	var active, overlaps atomic.Int32
	o := sizesOf("huffman")
	o.Suite.SizeOnly, o.Suite.Samples = false, 1
	o.ApprovePlugins = func([]*results.Plugin) error {
		overlaps.Add(active.Add(1) - 1)
		return nil
	}
	o.Progress = onCell{status: func(string) {}, done: func() { active.Add(-1) }}
	var calls sync.WaitGroup
	for range 2 {
		calls.Go(func() {
			if _, err := harness.Run(t.Context(), harness.RunOptions{Options: o}); err != nil {
				t.Error(err)
			}
		})
	}
	calls.Wait()
	if overlaps.Load() > 0 {
		t.Error("both calls worked at once")
	}
}
