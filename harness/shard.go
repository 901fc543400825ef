package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/entrobench/entrobench/results"
)

// Shard returns one of several parts of the pairs, which have about equal bytes
// and, where they can, an equal share of each plugin. It needs no file's content.
func (h *Host) Shard(pairs []Pair, number, of int) ([]Pair, *results.Shard) {
	shard := &results.Shard{Number: number, Of: of}
	shard.Plan.Columns = h.Suite.Column
	shard.Plan.Precision = h.Suite.Precision
	shard.Plan.Decimal = h.Suite.Decimal
	for _, p := range pairs {
		if p.File == pairs[0].File {
			shard.Plan.Plugins = append(shard.Plan.Plugins, results.PlannedPlugin{Label: p.Plugin.Label, Spec: p.Plugin.Spec, Block: h.NewCell(p).Block, Files: p.Plugin.ParamFiles()})
		}
		if p.Plugin == pairs[0].Plugin {
			shard.Plan.Files = append(shard.Plan.Files, results.PlannedFile{Name: p.File.Name, Kind: p.File.Kind, Bytes: p.File.Bytes})
		}
	}
	type pluginIn struct {
		plugin *Plugin
		shard  int
	}
	loads, byPlugin, own := make([]int64, min(of, len(pairs))), map[pluginIn]int64{}, map[Pair]bool{}
	for _, p := range slices.SortedStableFunc(slices.Values(pairs), func(a, b Pair) int { return cmp.Compare(b.File.Bytes, a.File.Bytes) }) {
		least := 0
		for i, load := range loads {
			if load < loads[least] || load == loads[least] && byPlugin[pluginIn{p.Plugin, i}] < byPlugin[pluginIn{p.Plugin, least}] {
				least = i
			}
		}
		cost := p.File.Bytes + smallFile // even an empty file takes some time
		loads[least] += cost
		byPlugin[pluginIn{p.Plugin, least}] += cost
		own[p] = least == number-1
	}
	return slices.DeleteFunc(slices.Clone(pairs), func(p Pair) bool { return !own[p] }), shard
}

// Resume returns the earlier cells that still hold, and the pairs that are left.
// A failed cell is done again, since what ended the run may have failed it.
func (h *Host) Resume(ctx context.Context, pairs []Pair, earlier []*results.Cell) (kept []*results.Cell, left []Pair, _ error) {
	byKey := map[results.Key]*results.Cell{}
	for _, c := range earlier {
		byKey[c.Key()] = c
	}
	for _, p := range pairs {
		now := h.NewCell(p)
		old := byKey[now.Key()]
		if old != nil && old.Status == results.OK && p.Plugin.unusable != nil {
			return nil, nil, fmt.Errorf("%s has results, and cannot run here: %w", p.Plugin.Label, p.Plugin.unusable)
		}
		if delete(byKey, now.Key()); old != nil && old.Status != results.Failed && !old.Interrupted && samePlugin(old.Plugin, now.Plugin) {
			h.progress.Status("reading " + p.File.Name)
			if _ = p.File.Scan(ctx); old.File.Same(now.File) { // any error shows in the checksum
				old.Plugin, old.File = now.Plugin, now.File
				kept = append(kept, old)
				continue
			}
		}
		left = append(left, p)
	}
	var strangers []string
	for key := range byKey {
		strangers = append(strangers, key.String())
	}
	slices.Sort(strangers)
	return kept, left, errors.Join(ctx.Err(), results.Listed("it has cells that this command lacks, which would be lost", strangers))
}

func samePlugin(a, b *results.Plugin) bool {
	return a.Spec == b.Spec && a.SameCode(b)
}
