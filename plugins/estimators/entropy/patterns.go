package entropy

import (
	"fmt"
	"math"

	"github.com/entrobench/entrobench/plugins/internal/count"
	"github.com/entrobench/entrobench/sdk"
)

// counting makes a Measure of f, for inputs of at least that many symbols.
func counting(least int, f func(x count.Classes) sdk.Estimate) (sdk.Measure, error) {
	return sdk.MeasureFunc(func(in *sdk.Input) (sdk.Estimate, error) {
		if err := in.Needs(least); err != nil {
			return sdk.Estimate{}, err
		}
		x, err := classes(in)
		if err != nil {
			return sdk.Estimate{}, err
		}
		return f(x), nil
	}), nil
}

// Block is the estimator studied by Dębowski (2016).
var Block = sdk.Estimator{
	Name:   "block",
	Doc:    "entropy of non-overlapping blocks, per symbol (estimate)",
	Params: []sdk.Param{sdk.Int("k", 2, 1, 1024, "symbols in a block")},
	New: func(p sdk.Params) (sdk.Measure, error) {
		k := p.Int("k")
		return counting(k, func(x count.Classes) sdk.Estimate {
			blocks := newProfile(count.Blocks(x, k).Counts())
			e := sdk.Estimate{
				BitsPerSymbol: blocks.plugIn() / float64(k), Undersampled: blocks.undersampled(),
				Values: map[string]float64{"block_entropy": blocks.plugIn(), "distinct": blocks.distinct},
			}
			if e.Undersampled {
				e.Notes = []string{fmt.Sprintf("the input is too short for k=%d: %.0f of its %.0f blocks are distinct", k, blocks.distinct, blocks.total)}
			}
			return e
		})
	},
}

// Mutual is biased upward, where the entropies are biased downward.
var Mutual = sdk.Estimator{
	Name:   "mutual",
	Doc:    "mutual information between symbols at a distance (no rate)",
	Params: []sdk.Param{sdk.Int("lag", 1, 1, 1<<30, "the distance")},
	New: func(p sdk.Params) (sdk.Measure, error) {
		lag := p.Int("lag")
		return counting(lag+1, func(x count.Classes) sdk.Estimate {
			n := len(x.IDs)
			first, second := newProfile(x.Slice(0, n-lag).Counts()).plugIn(), newProfile(x.Slice(lag, n).Counts()).plugIn()
			pairs := newProfile(count.Pairs(x, x, lag).Counts())
			joint := pairs.plugIn()
			return sdk.Estimate{
				NoRate: true, Undersampled: pairs.undersampled(),
				Values: map[string]float64{"mutual": max(0, first+second-joint), "joint": joint, "conditional": max(0, joint-first)},
			}
		})
	},
}

// Renyi is never above the Shannon entropy of the same windows.
var Renyi = sdk.Estimator{
	Name:   "renyi",
	Doc:    "conditional collision entropy (estimate)",
	Params: []sdk.Param{sdk.Int("k", 1, 1, 1024, "symbols that must collide"), sdk.Int("order", 0, 0, 1024, "symbols of context")},
	New: func(p sdk.Params) (sdk.Measure, error) {
		k, order := p.Int("k"), p.Int("order")
		return counting(k+order, func(x count.Classes) sdk.Estimate {
			windows := count.Grams(x, order+k)
			contexts := count.Grams(x, order).Slice(0, len(windows.IDs))
			inWindow, inContext := windows.Counts(), contexts.Counts()
			var sum float64
			for i, w := range windows.IDs {
				sum += float64(inWindow[w]) / float64(inContext[contexts.IDs[i]])
			}
			return sdk.Estimate{BitsPerSymbol: math.Log2(float64(len(windows.IDs))/sum) / float64(k), Undersampled: newProfile(inWindow).undersampled()}
		})
	},
}
