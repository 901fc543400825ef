package plan

import (
	"errors"
	"fmt"
	"math/rand"
	"slices"
	"strings"
	"testing"
	"testing/quick"

	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/results"
)

const large = SmallFile + 1

func pairsOf(plugins int, sizes ...int64) []Pair {
	var coders []*resolve.Plugin
	for i := range plugins {
		name := fmt.Sprint("p", i)
		coders = append(coders, &resolve.Plugin{Plugin: &results.Plugin{Label: name, Spec: name, Build: &results.Build{}}})
	}
	var files []*dataset.File
	for i, size := range sizes {
		name := fmt.Sprint("f", i)
		files = append(files, &dataset.File{File: results.File{Name: name, Bytes: size, SHA256: name}, Path: name})
	}
	return Pairs(coders, files)
}

func lengths[S ~[]E, E any](groups []S) (counts []int) {
	for _, g := range groups {
		counts = append(counts, len(g))
	}
	return counts
}

func TestOnlySmallFilesShareAProcess(t *testing.T) {
	if got := lengths(Batches(pairsOf(2, SmallFile, large, 1))); !slices.Equal(got, []int{2, 2, 1, 1}) {
		t.Errorf("batches of %v files", got)
	}
	if got := lengths(Batches(pairsOf(1, slices.Repeat([]int64{1}, 1100)...))); !slices.Equal(got, []int{1024, 76}) {
		t.Errorf("batches of %v files", got)
	}
	if got := lengths(Batches(pairsOf(1, slices.Repeat([]int64{SmallFile}, 20)...))); !slices.Equal(got, []int{16, 4}) {
		t.Errorf("batches of %v files", got)
	}
}

func TestCoderIsMeasuredOnceForAllKindsOfSymbol(t *testing.T) {
	for estimator, want := range map[bool][]int{false: {1}, true: {1, 1}} {
		pairs := pairsOf(1, large, large)
		pairs[1].File.Path = pairs[0].File.Path
		pairs[0].Plugin.Estimator = estimator
		if got := lengths(Batches(pairs)); !slices.Equal(got, want) {
			t.Errorf("estimator is %v: batches of %v, want %v", estimator, got, want)
		}
	}
}

func TestStageCuts(t *testing.T) {
	for name, test := range map[string]struct {
		pairs []Pair
		want  []int
	}{
		"after twelve batches":          {pairsOf(2, slices.Repeat([]int64{large}, 7)...), []int{12, 2}},
		"never among a file's coders":   {pairsOf(20, large, large), []int{20, 20}},
		"unless their streams are huge": {pairsOf(5, 200<<20), []int{2, 2, 1}},
		"and never to nothing":          {pairsOf(2, 1<<30), []int{1, 1}},
	} {
		if got := lengths(Stages(Batches(test.pairs))); !slices.Equal(got, test.want) {
			t.Errorf("%s: stages of %v batches, want %v", name, got, test.want)
		}
	}
}

func TestShardsPartitionThePlanEvenly(t *testing.T) {
	property := func(sizes []uint32, plugins, shards uint8) bool {
		var bytes []int64
		for _, size := range append(sizes, 0) {
			bytes = append(bytes, int64(size))
		}
		pairs, of := pairsOf(1+int(plugins%4), bytes...), 1+int(shards%9)
		taken := map[Pair]int{}
		loads := make([]int64, of)
		for i := range loads {
			for _, p := range Shard(pairs, i+1, of) {
				taken[p]++
				loads[i] += p.File.Bytes + fileCost
			}
		}
		eachOnce := !slices.ContainsFunc(pairs, func(p Pair) bool { return taken[p] != 1 })
		return eachOnce && slices.Max(loads)-slices.Min(loads) <= slices.Max(bytes)+fileCost
	}
	if err := quick.Check(property, &quick.Config{Rand: rand.New(rand.NewSource(1))}); err != nil {
		t.Error(err)
	}
}

func TestOneLargeFileIsAShardByItself(t *testing.T) {
	pairs := pairsOf(1, 1<<20, 1<<20, 1<<30, 1<<20)
	if shard := Shard(pairs, 1, 2); !slices.Equal(shard, pairs[2:3]) {
		t.Errorf("the first shard has %d files", len(shard))
	}
}

// stored returns the cell that an earlier run left of the only pair in pairsOf(1, 10).
func stored() *results.Cell { return pairsOf(1, 10)[0].Cell(nil) }

func TestResumeKeepsOnlyWhatStillHolds(t *testing.T) {
	for name, change := range map[string]func(*results.Cell){
		"nothing":      func(*results.Cell) {},
		"a failure":    func(c *results.Cell) { c.Status = results.Failed },
		"an interrupt": func(c *results.Cell) { c.Interrupted = true },
		"the spec":     func(c *results.Cell) { c.Plugin.Spec = "p0:level=2" },
		"the code":     func(c *results.Cell) { c.Plugin.Build = &results.Build{SHA256: "other"} },
		"the data":     func(c *results.Cell) { c.File.SHA256 = "other" },
	} {
		old := stored()
		change(old)
		kept, left, err := Resume(pairsOf(1, 10), []*results.Cell{old}, func(*dataset.File) {})
		if err != nil || len(kept)+len(left) != 1 || (len(kept) == 1) != (name == "nothing") {
			t.Errorf("%s changed: kept %d, left %d, error %v", name, len(kept), len(left), err)
		}
	}
}

func TestResumeLosesNoResult(t *testing.T) {
	unusable := pairsOf(1, 10)
	unusable[0].Plugin.Unusable = errors.New("no such tool")
	for want, pairs := range map[string][]Pair{"would be lost": nil, "no such tool": unusable} {
		_, _, err := Resume(pairs, []*results.Cell{stored()}, func(*dataset.File) {})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}
