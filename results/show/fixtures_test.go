package show

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/gate"
)

// examples returns one subject of each type.
func examples(t *testing.T) map[string]Subject {
	t.Helper()
	before, after := exampleRun(), laterRun()
	parts := []results.Part{{Name: "a.txt", Run: timedRun()}, {Name: "b.txt", Run: timedRun()}}
	parts[1].Cells[0].EncodedBytes += 100
	level := Param{Name: "level", Default: "3", Range: "1 to 22", Doc: "effort"}
	sheet := Sheet{Header: []string{"symbol", "bits"}, Rows: [][]string{{"a", "1.5"}}, Notes: []string{"1. note"}}
	return map[string]Subject{
		"run":        Run(before),
		"choice":     withNeeds(t, timedRun(), results.Needs{Link: 12.5, MinDecode: 300}),
		"check":      Stored(exampleCheck()),
		"comparison": Comparison(results.NewComparison(before, after)),
		"curve":      Stored(exampleCurve()),
		"several":    Several(parts),
		"listing":    Listing{{Kind: "encoder", Name: "zstd", Doc: "Zstandard", Params: []Param{level}}},
		"sheet":      sheet,
	}
}

var exampleMachine = &results.Machine{OS: "linux", Arch: "amd64", CPU: "Example CPU", Cores: 4, Memory: 8 << 30}

func emptyRun() *results.Run {
	return &results.Run{Header: results.Header{
		Format:     2,
		Entrobench: "v1.0.0",
		Started:    time.Date(2026, 3, 4, 5, 6, 0, 0, time.UTC),
		Command:    []string{"entrobench", "run", "texts"},
		Machine:    exampleMachine,
		Threads:    1,
	}}
}

func plugin(label, implementation string) *results.Plugin {
	return &results.Plugin{
		Label:          label,
		Spec:           label,
		Name:           label,
		Implementation: implementation,
		Build:          &results.Build{SHA256: "b1d0b1d0b1d0"},
	}
}

func estimator(label string) *results.Plugin {
	p := plugin(label, "")
	p.Estimator = true
	return p
}

func file(dataset, name string, bytes int64) *results.File {
	sum := fmt.Sprintf("%x", name)
	return &results.File{Name: name, Dataset: dataset, SHA256: sum, Bytes: bytes, Symbols: bytes, Kind: "byte"}
}

func generated(seed int) *results.File {
	f := file("markov", fmt.Sprint("markov:seed=", seed), 100_000)
	f.Truth = &results.Truth{Bits: float64(150_000 + 100*seed), Rate: new(1.5), Source: "markov"}
	return f
}

func addCell(r *results.Run, p *results.Plugin, f *results.File) *results.Cell {
	c := &results.Cell{Plugin: p, File: f, Machine: r.Machine, Status: results.OK, Kind: results.Coded}
	r.Cells = append(r.Cells, c)
	return c
}

func addCoded(r *results.Run, p *results.Plugin, f *results.File, size int64) *results.Cell {
	c := addCell(r, p, f)
	c.EncodedBytes = size
	return c
}

func addEstimate(r *results.Run, p *results.Plugin, f *results.File, rate float64) *results.Cell {
	c := addCell(r, p, f)
	c.Kind = results.Estimate
	c.Rate = &rate
	return c
}

func addUnfinished(r *results.Run, p *results.Plugin, f *results.File, status results.Status, reason string) {
	c := addCell(r, p, f)
	c.Status = status
	c.Error = reason
}

// addSamples times a cell at about these speeds in MB/s, with every metric.
func addSamples(c *results.Cell, count int, encodeSpeed, decodeSpeed float64) {
	for d, speed := range []float64{encodeSpeed, decodeSpeed} {
		for i := range count {
			nanos := math.Round(float64(c.File.Bytes) * float64(1000+i) / speed)
			c.AddSample(results.Direction(d), results.NewSample(20, map[results.Unit]float64{
				results.MeanTime:   nanos,
				results.BestTime:   nanos - 1000,
				results.CPUTime:    nanos - 500.5,
				results.StartTime:  float64(7e6 + d),
				results.PeakMemory: float64(9e6 - 4e6*d + i),
				"allocs/op":        2.5 - float64(d),
				"B/op":             float64(4096 - 2048*d),
				"kept-bytes":       float64(65536 - 32768*d),
			}))
		}
	}
}

// timedRun has two coders on one real file.
func timedRun() *results.Run {
	r := emptyRun()
	f := file("texts", "alice.txt", 150_000)
	addSamples(addCoded(r, plugin("zstd:level=3", "libzstd 1.5.7"), f, 56_000), 6, 200, 900)
	addSamples(addCoded(r, plugin("lz4", "liblz4 1.10.0"), f, 88_000), 6, 500, 3000)
	return r
}

// exampleRun has timed coders, an estimator, a failed and a skipped cell, and real and generated data.
func exampleRun() *results.Run {
	r := timedRun()
	zstd, lz4 := r.Cells[0].Plugin, r.Cells[1].Plugin
	alice, table := r.Cells[0].File, file("texts", "=table|1.csv", 50_000)
	addSamples(addCoded(r, zstd, table, 9_000), 6, 300, 1200)
	addSamples(addCoded(r, lz4, table, 15_000), 6, 700, 3500)

	tool := plugin("exec:xz", "xz 5.8")
	tool.Spawns = true
	addSamples(addCoded(r, tool, alice, 48_000), 2, 3, 40)
	addSamples(addCoded(r, tool, table, 7_000), 2, 4, 50)

	mine := plugin("mine", "")
	addUnfinished(r, mine, alice, results.Failed, "byte 7 differs: 3 < 4")
	addUnfinished(r, mine, table, results.Skipped, "needs text")

	order0 := estimator("order0")
	addEstimate(r, order0, alice, 4.5).Values = map[string]float64{"alphabet": 74}
	addEstimate(r, order0, table, 3.25).Notes = []string{"few symbols", "one column"}
	for seed := 1; seed <= 2; seed++ {
		f := generated(seed)
		addCoded(r, zstd, f, int64(21_000+50*seed))
		addEstimate(r, order0, f, 1.75).Undersampled = seed == 2
	}
	return r
}

// laterRun differs from exampleRun in a size, a speed, a library and a lost cell.
func laterRun() *results.Run {
	r := exampleRun()
	r.Cells[0].EncodedBytes += 560
	r.Cells[0].Plugin.Implementation = "libzstd 1.6.0"
	r.Cells[1].Encode, r.Cells[1].Decode = nil, nil
	addSamples(r.Cells[1], 6, 400, 3000)
	r.Cells[2].EncodedBytes -= 90
	r.Cells = r.Cells[:len(r.Cells)-1]
	return r
}

// newCheck joins two runs as the sides of a check.
func newCheck(base, head *results.Run) *results.Run {
	r := emptyRun()
	r.Gate = &results.Rules{
		Base:       "main",
		Encode:     0.03,
		Decode:     0.03,
		Allocs:     0.1,
		Memory:     0.1,
		Cells:      len(head.Cells),
		SpeedTests: gate.SpeedTests(),
	}
	for _, c := range base.Cells {
		c.Side = results.Base
	}
	for _, c := range head.Cells {
		c.Side = results.Head
	}
	r.Cells = slices.Concat(base.Cells, head.Cells)
	return r
}

// exampleCheck has a slower, a smaller, a failed and a new cell.
func exampleCheck() *results.Run {
	base, head := emptyRun(), emptyRun()
	alice := file("texts", "alice.txt", 150_000)
	mine, other := plugin("mine", "mine 1.0"), plugin("other", "")
	addSamples(addCoded(base, mine, alice, 56_000), 40, 200, 900)
	addSamples(addCoded(head, plugin("mine", "mine 1.1"), alice, 55_000), 40, 160, 900)
	addCoded(base, other, alice, 60_000)
	addUnfinished(head, other, alice, results.Failed, "crashed")
	addCoded(head, plugin("added", ""), alice, 70_000)
	return newCheck(base, head)
}

// exampleCurve has a rate that falls towards 1.5 bits, on growing prefixes.
func exampleCurve() *results.Run {
	r := emptyRun()
	r.Over = results.OverLength
	ppm := estimator("ppm")
	ppm.Implementation = "ppm 2"
	for i, rate := range []float64{3.9, 3.2, 2.7, 2.35, 2.1, 1.92, 1.8, 1.71} {
		f := file("markov", fmt.Sprint("markov#", i), 1000<<i)
		f.PrefixOf = "markov"
		f.Truth = &results.Truth{Bits: 1.5 * float64(f.Symbols), Rate: new(1.5)}
		addEstimate(r, ppm, f, rate).Undersampled = i == 0
	}
	return r
}

// These names would do harm if a format did not escape them.
const markup, formula = "</script><b>x", "=1+1"

func awkwardName(prefix string, i int) string {
	return []string{markup, formula, fmt.Sprint(prefix, i)}[min(i, 2)]
}

// made returns a run in which each coder is faster than the last, and larger.
func made(coders, files int, machine string) *results.Run {
	r := &results.Run{Header: results.Header{
		Machine: &results.Machine{CPU: machine},
		Threads: 1,
		Command: []string{
			"entrobench", "run", "/home/alice/my data/logs", "-p", "x:dict=/scratch/alice/d.bin",
			`C:\Users\alice\f`, "-o/scratch/alice/r", "api/users/1.json",
		},
	}}
	for i := range coders {
		p := plugin(awkwardName("coder", i), "")
		nanos := 1e8 / float64(1+i*i)
		sample := results.NewSample(1, map[results.Unit]float64{results.MeanTime: nanos, results.BestTime: nanos})
		for j := range files {
			c := addCoded(r, p, file("d", awkwardName("file", j), 1e6), int64(100_000*(i+1)+j))
			c.AddSample(results.Encode, sample)
			c.AddSample(results.Decode, sample)
		}
	}
	return r
}
