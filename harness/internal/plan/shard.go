package plan

import (
	"cmp"
	"slices"

	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/results"
)

// Describe returns the plugins and files of a whole plan, as a shard stores them.
func Describe(pairs []Pair) (whole results.Plan) {
	for _, p := range pairs {
		if p.File == pairs[0].File {
			whole.Plugins = append(whole.Plugins, results.PlannedPlugin{
				Label:    p.Plugin.Label,
				Spec:     p.Plugin.Spec,
				Workload: p.Plugin.Workload,
				Files:    p.Plugin.ParamFiles(),
			})
		}
		if p.Plugin == pairs[0].Plugin {
			whole.Files = append(whole.Files, results.PlannedFile{Name: p.File.Name, Kind: p.File.Kind, Bytes: p.File.Bytes})
		}
	}
	return whole
}

// fileCost counts as bytes the time that even an empty file takes.
const fileCost = 64 << 10

// Shard returns one of several parts of the pairs, counted from 1. The parts have
// about equal bytes and, where they can, an equal share of each plugin.
func Shard(pairs []Pair, number, of int) []Pair {
	type load struct {
		total    int64
		byPlugin map[*resolve.Plugin]int64
	}
	loads := make([]*load, min(of, len(pairs)))
	for i := range loads {
		loads[i] = &load{byPlugin: map[*resolve.Plugin]int64{}}
	}
	largestFirst := slices.Clone(pairs)
	slices.SortStableFunc(largestFirst, func(a, b Pair) int { return cmp.Compare(b.File.Bytes, a.File.Bytes) })

	wanted := map[Pair]bool{}
	for _, p := range largestFirst {
		lightest := slices.MinFunc(loads, func(a, b *load) int {
			return cmp.Or(cmp.Compare(a.total, b.total), cmp.Compare(a.byPlugin[p.Plugin], b.byPlugin[p.Plugin]))
		})
		cost := p.File.Bytes + fileCost
		lightest.total += cost
		lightest.byPlugin[p.Plugin] += cost
		wanted[p] = number <= len(loads) && lightest == loads[number-1]
	}
	return slices.DeleteFunc(slices.Clone(pairs), func(p Pair) bool { return !wanted[p] })
}
