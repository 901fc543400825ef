package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/jedib0t/go-pretty/v6/table"
	"gonum.org/v1/gonum/stat"
)

var (
	// No constant of the method was fitted to these files.
	repeatFiles  = []string{"calgary/news", "languages/fr.txt", "silesia/ooffice"}
	repeatCoders = []string{"go-zstd", "go-lz4", "flate", "s2", "huffman"}
)

// A ranking is one run of all coders on one file.
type ranking struct {
	seconds float64
	// cells holds each coder's fields.
	cells []map[string]any
}

// repeat prints how far the ratios of speeds move from run to run, and how often the intervals say so.
func (l *lab) repeat(ctx context.Context, runs int, first string) error {
	builds := []string{l.path("entrobench")}
	if first != "" {
		builds = append(builds, first)
	}
	out := table.NewWriter()
	out.AppendHeader(table.Row{"File", "Load", "Build", "Seconds", "SD of ratios", "Covered", "Median half-width"})
	for _, loaded := range []bool{false, true} {
		for _, file := range repeatFiles {
			byBuild, err := l.alternate(ctx, builds, file, runs, loaded)
			if err != nil {
				return err
			}
			for _, build := range builds {
				out.AppendRow(append(table.Row{file, loaded, filepath.Base(build)}, repeatability(byBuild[build])...))
			}
		}
	}
	fmt.Println(out.RenderMarkdown())
	return nil
}

func (l *lab) alternate(ctx context.Context, builds []string, file string, runs int, loaded bool) (map[string][]ranking, error) {
	if loaded {
		defer startLoad()()
	}
	byBuild := map[string][]ranking{}
	for range runs {
		for _, build := range builds {
			r, err := l.rank(ctx, build, file)
			if err != nil {
				return nil, err
			}
			byBuild[build] = append(byBuild[build], r)
		}
	}
	return byBuild, nil
}

func (l *lab) rank(ctx context.Context, build, file string) (ranking, error) {
	results := l.path("repeat.txt")
	if err := os.RemoveAll(results); err != nil {
		return ranking{}, err
	}
	args := []string{"run", filepath.Join(l.corpora, file), "--format=json", "-o", results}
	for _, coder := range repeatCoders {
		if build != l.path("entrobench") {
			coder = strings.TrimPrefix(coder, "go-") // the first version had only the Go ports
		}
		args = append(args, "-p", coder)
	}
	start := time.Now()
	text, err := l.exec(ctx, build, args...)
	if err != nil {
		return ranking{}, err
	}
	seconds := time.Since(start).Seconds()
	var doc struct{ Cells []map[string]any }
	err = json.Unmarshal(text, &doc)
	slices.SortFunc(doc.Cells, func(a, b map[string]any) int {
		return strings.Compare(fmt.Sprint(a["plugin"]), fmt.Sprint(b["plugin"]))
	})
	return ranking{seconds, doc.Cells}, err
}

// ratio returns the logarithms of the ratio of two coders' speeds, and of the ends that their intervals allow.
func (r ranking) ratio(a, b int, direction string) (ratio, low, high float64) {
	speed := func(coder int, field string) float64 {
		value, _ := r.cells[coder][direction+field+"_mb_s"].(float64) // a missing end covers nothing
		return math.Log(value)
	}
	return speed(a, "") - speed(b, ""), speed(a, "_low") - speed(b, "_high"), speed(a, "_high") - speed(b, "_low")
}

// repeatability takes the means over all pairs of coders, in both directions.
func repeatability(runs []ranking) table.Row {
	var seconds, deviations, covered, widths []float64
	for _, r := range runs {
		seconds = append(seconds, r.seconds)
	}
	addPair := func(a, b int, direction string) {
		var ratios []float64
		for i, r := range runs {
			ratio, low, high := r.ratio(a, b, direction)
			next, _, _ := runs[(i+1)%len(runs)].ratio(a, b, direction)
			ratios = append(ratios, ratio)
			widths = append(widths, (high-low)/2)
			covered = append(covered, map[bool]float64{true: 1}[low <= next && next <= high])
		}
		deviations = append(deviations, stat.StdDev(ratios, nil))
	}
	for a := range repeatCoders {
		for b := range a {
			addPair(a, b, "encode")
			addPair(a, b, "decode")
		}
	}
	slices.Sort(widths)
	percent := func(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }
	return table.Row{
		fmt.Sprintf("%.1f", stat.Mean(seconds, nil)),
		percent(stat.Mean(deviations, nil)),
		percent(stat.Mean(covered, nil)),
		percent(stat.Quantile(0.5, stat.Empirical, widths, nil)),
	}
}
