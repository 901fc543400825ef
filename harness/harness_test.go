package harness_test

import (
	"context"
	"errors"
	"path/filepath"
	"reflect"
	"testing"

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

// stopAtFirstCell cancels a call from its progress.
type stopAtFirstCell struct {
	harness.Progress
	cancel func()
}

func (stopAtFirstCell) Status(string)        {}
func (stopAtFirstCell) Expect(int)           {}
func (s stopAtFirstCell) Done(*results.Cell) { s.cancel() }

func TestCancelledRunReturnsWhatItHas(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o := sizesOf("huffman", "arith:order=0..2")
	o.Suite.SizeOnly, o.Suite.Samples = false, 1
	o.Progress = stopAtFirstCell{cancel: cancel}
	run, err := harness.Run(ctx, harness.RunOptions{Options: o})
	if !errors.Is(err, context.Canceled) || run == nil || len(run.Cells) != 4 {
		t.Fatalf("the run is %+v, and the error %v", run, err)
	}
	if first, last := run.Cells[0], run.Cells[3]; first.Interrupted || !last.Interrupted {
		t.Errorf("interrupted is %v for the first cell, and %v for the last", first.Interrupted, last.Interrupted)
	}
}
