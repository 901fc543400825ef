// Package repeats holds the estimators that rest on a suffix index.
package repeats

import (
	"math"
	"slices"

	"github.com/entrobench/entrobench/plugins/internal/suffix"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/model"
)

// Repeat grows like log n for a memoryless source, and much faster for text.
var Repeat = sdk.Estimator{
	Name: "repeat",
	Doc:  "length of the longest string that occurs twice (no rate)",
	New: func(sdk.Params) (sdk.Measure, error) {
		return sdk.MeasureFunc(func(in *sdk.Input) (sdk.Estimate, error) {
			x, err := suffix.Of(in)
			if err != nil {
				return sdk.Estimate{}, err
			}
			return sdk.Estimate{NoRate: true, Values: map[string]float64{"length": float64(slices.Max(x.Shared))}}, nil
		}), nil
	},
}

// Match is the increasing-window estimator of Gao, Kontoyiannis and Bienenstock (2008).
var Match = sdk.Estimator{
	Name:   "match",
	Doc:    "entropy rate from the lengths of matches with earlier text (estimate)",
	Params: []sdk.Param{sdk.Bool("overlap", true, "a match may run on past its own start")},
	New:    func(p sdk.Params) (sdk.Measure, error) { return match{p.Bool("overlap")}, nil },
}

type match struct{ overlap bool }

func (m match) Estimate(in *sdk.Input) (sdk.Estimate, error) {
	if err := in.Needs(2); err != nil {
		return sdk.Estimate{}, err
	}
	x, err := suffix.Of(in)
	if err != nil {
		return sdk.Estimate{}, err
	}
	var sum, log float64
	for at, length := range matchLengths(x, m.overlap) {
		// ln i − ln(i−1) = 2 artanh(1/(2i−1)), which is one term for all but small i.
		if i := float64(at + 1); at < 1<<12 || at%(1<<12) == 0 {
			log = math.Log(i)
		} else {
			log += 2 / (2*i - 1)
		}
		sum += log / float64(1+length)
	}
	return sdk.Estimate{BitsPerSymbol: sum / math.Ln2 / float64(in.Len-1), Undersampled: in.Len < 1000}, nil
}

// matchLengths returns, for each place, the length of the longest string that
// starts both there and earlier. It uses up x.
func matchLengths(x suffix.Index, overlap bool) []int32 {
	lengths := x.Shared
	var sources []int32
	if !overlap {
		sources = model.Table[int32](len(lengths))
	}
	// Where two branches of the suffix tree meet, the later of their first
	// occurrences has found its longest match.
	type node struct{ depth, first int32 }
	open := []node{{-1, 0}}
	for first, depth := range x.Leaves {
		for top := open[len(open)-1]; top.depth >= depth; top = open[len(open)-1] {
			later := max(first, top.first)
			first, lengths[later], open = min(first, top.first), top.depth, open[:len(open)-1]
			if !overlap {
				sources[later] = first
			}
		}
		open = append(open, node{depth, first})
	}
	if lengths[0] = 0; !overlap {
		cutOverlaps(lengths, sources)
	}
	return lengths
}

// cutOverlaps tries ever earlier and shorter matches until one ends in time.
// Their distances are periods of the match, so there are few.
func cutOverlaps(lengths, sources []int32) {
	for at, source := range sources {
		if int32(at)-source < lengths[at] && lengths[source] == lengths[at] {
			sources[at] = sources[source] // the earliest of equal matches
		}
	}
	for at := int32(len(lengths) - 1); at > 0; at-- {
		var best int32
		for from := at; lengths[from] > best; from = sources[from] {
			if best = max(best, min(lengths[from], at-sources[from])); best == lengths[from] {
				break
			}
		}
		lengths[at] = best
	}
}
