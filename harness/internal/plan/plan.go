// Package plan says what to measure, and in which groups. It is pure: it starts
// no process and reads no file, so every machine finds the same plan.
package plan

import (
	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/results"
)

const (
	// SmallFile is the size up to which files share processes, because a start would cost more
	// than their coding. They are timed in rotation, because the CPU learns one small input.
	SmallFile = 256 << 10
	// These bound a rotation, and so the length of its turns.
	maxBatchFiles = 1024
	maxBatchBytes = 4 << 20

	// A stage holds all plugins on a file, and more files until it has stageBatches.
	// It is cut at stageBytes of input, which bounds the streams on disk and what a kill costs.
	stageBatches = 12
	stageBytes   = 512 << 20
)

// A Pair is a cell that has yet to be measured.
type Pair struct {
	Plugin *resolve.Plugin
	File   *dataset.File
}

// Pairs returns every plugin on every file, file by file.
func Pairs(plugins []*resolve.Plugin, files []*dataset.File) []Pair {
	pairs := make([]Pair, 0, len(plugins)*len(files))
	for _, f := range files {
		for _, p := range plugins {
			pairs = append(pairs, Pair{Plugin: p, File: f})
		}
	}
	return pairs
}

// Workloads returns those that a suite sweeps over.
func Workloads(suite *configs.Suite) (all []results.Workload) {
	blocks := suite.Block
	if len(blocks) == 0 {
		blocks = []configs.Size{0}
	}
	for _, block := range blocks {
		for _, threads := range suite.Threads {
			all = append(all, results.Workload{Block: int64(block), Lines: suite.Records == configs.Lines, Threads: threads})
		}
	}
	return all
}

// Sweep returns each coder under each workload. An estimator takes whole files, on the threads of the first.
func Sweep(plugins []*resolve.Plugin, workloads []results.Workload) (all []*resolve.Plugin) {
	for i, w := range workloads {
		for _, p := range plugins {
			if !p.Estimator {
				all = append(all, p.Under(w))
			} else if i == 0 {
				all = append(all, p.Under(results.Workload{Threads: w.Threads}))
			}
		}
	}
	return all
}

// Cell returns the pair's cell, before any measurement.
func (p Pair) Cell(machine *results.Machine) *results.Cell {
	c := &results.Cell{
		Plugin:     p.Plugin.Plugin,
		File:       &p.File.File,
		Machine:    machine,
		Workload:   p.Plugin.Workload,
		Dictionary: p.Plugin.Dictionary,
		Side:       p.Plugin.Side,
		Status:     results.OK,
		Kind:       results.Coded,
	}
	if p.Plugin.Estimator {
		c.Kind = results.Estimate
	}
	return c
}

// Key returns the identity of the pair's cell.
func (p Pair) Key() results.Key { return p.Cell(nil).Key() }

// A Batch is what one process measures: one plugin on one large file, or on several small ones.
type Batch []*Item

// An Item is one measurement in a batch.
type Item struct {
	Pair
	// Twins are the same file with other kinds of symbol. A coder sees only bytes, so one measurement serves them all.
	Twins []*dataset.File
}

// Bytes is the size of the batch's files.
func (b Batch) Bytes() (n int64) {
	for _, item := range b {
		n += item.File.Bytes
	}
	return n
}

// Batches groups pairs, in their order.
func Batches(pairs []Pair) (batches []Batch) {
	type coding struct {
		plugin *resolve.Plugin
		path   string
	}
	items := map[coding]*Item{}
	// filling holds the batch that takes each plugin's small files.
	type rotation struct {
		index int
		bytes int64
	}
	filling := map[*resolve.Plugin]*rotation{}
	for _, p := range pairs {
		if first := items[coding{p.Plugin, p.File.Path}]; first != nil && !p.Plugin.Estimator {
			first.Twins = append(first.Twins, p.File)
			continue
		}
		item := &Item{Pair: p}
		items[coding{p.Plugin, p.File.Path}] = item
		small := p.File.Bytes <= SmallFile
		r := filling[p.Plugin]
		if small && r != nil && len(batches[r.index]) < maxBatchFiles && r.bytes+p.File.Bytes <= maxBatchBytes {
			batches[r.index] = append(batches[r.index], item)
			r.bytes += p.File.Bytes
			continue
		}
		if small {
			filling[p.Plugin] = &rotation{len(batches), p.File.Bytes}
		}
		batches = append(batches, Batch{item})
	}
	return batches
}

// Stages cuts batches into the groups that take turns, so that drift cannot pick a winner.
func Stages(batches []Batch) (stages [][]Batch) {
	start, bytes := 0, int64(0)
	for i, b := range batches {
		newFile := i > 0 && b[0].File != batches[i-1][0].File
		tooLarge := bytes+b.Bytes() > stageBytes
		partsSides := i > 0 && batches[i-1][0].Plugin.Side == results.Base
		if i > start && !partsSides && (tooLarge || newFile && i-start >= stageBatches) {
			stages = append(stages, batches[start:i])
			start, bytes = i, 0
		}
		bytes += b.Bytes()
	}
	if start < len(batches) {
		stages = append(stages, batches[start:])
	}
	return stages
}
