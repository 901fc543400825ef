// Package entropy holds the estimators that count patterns of a fixed length.
package entropy

import (
	"github.com/entrobench/entrobench/plugins/internal/count"
	"github.com/entrobench/entrobench/sdk"
)

var corrections = map[string]func(profile) float64{
	"none":         profile.plugIn,
	"miller-madow": profile.millerMadow,
	"grassberger":  profile.grassberger,
}

// Entropy is the entropy of a symbol given the symbols before it, with the
// observed frequencies in place of probabilities.
var Entropy = sdk.Estimator{
	Name: "entropy",
	Doc:  "entropy of a symbol given the ones before it (estimate)",
	Params: []sdk.Param{
		sdk.Int("order", 0, 0, 1024, "symbols of context"),
		sdk.Choice("correction", []string{"none", "miller-madow", "grassberger"}, "for the bias of a small sample"),
	},
	New: func(p sdk.Params) (sdk.Measure, error) {
		order, entropy := p.Int("order"), corrections[p.Text("correction")]
		if order == 0 {
			return sdk.MeasureFunc(func(in *sdk.Input) (sdk.Estimate, error) {
				p, err := symbolProfile(in)
				return sdk.Estimate{BitsPerSymbol: max(0, entropy(p)), Undersampled: p.undersampled(), Values: map[string]float64{"distinct": p.distinct}}, err
			}), nil
		}
		return counting(order+1, func(x count.Classes) sdk.Estimate {
			contexts := count.Grams(x, order).Slice(0, len(x.IDs)-order)
			joint, context := newProfile(count.Pairs(contexts, x, order).Counts()), newProfile(contexts.Counts())
			return sdk.Estimate{
				BitsPerSymbol: max(0, entropy(joint)-entropy(context)),
				Undersampled:  joint.undersampled(),
				Values:        map[string]float64{"distinct": joint.distinct, "contexts": context.distinct},
			}
		})
	},
}
