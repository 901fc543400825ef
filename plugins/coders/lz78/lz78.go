// Package lz78 cuts a sequence into phrases, each the shortest not seen before
// (Ziv and Lempel 1978).
package lz78

import (
	"math"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/model"
	"github.com/entrobench/entrobench/sdk/symbols"
)

// Estimator tends to the entropy rate, but only as fast as 1/log n.
var Estimator = sdk.Estimator{
	Name: "lz78",
	Doc:  "C log C / n for C Lempel–Ziv phrases (estimate)",
	New:  func(sdk.Params) (sdk.Measure, error) { return sdk.MeasureFunc(estimate), nil },
}

func estimate(in *sdk.Input) (sdk.Estimate, error) {
	var phrases float64
	if in.Kind == symbols.Byte {
		parse(in.Bytes, func(uint32, byte) { phrases++ })
	} else if s, err := in.Symbols(); err == nil {
		parse(s.IDs, func(uint32, int32) { phrases++ })
	} else {
		return sdk.Estimate{}, err
	}
	return sdk.Estimate{
		BitsPerSymbol: phrases * math.Log2(phrases) / float64(in.Len), Undersampled: in.Len < 1000,
		Values: map[string]float64{"phrases": phrases},
	}, nil
}

// parse gives each phrase as an earlier one, counted from 1 with 0 for none, and
// one more symbol. The last phrase may be one that was seen.
func parse[S model.Symbol](text []S, emit func(earlier uint32, last S)) {
	longer := newTrie(len(text) / 8)
	var phrase uint32
	for i, s := range text {
		next := longer.step(phrase, uint32(s))
		if next == 0 || i == len(text)-1 {
			emit(phrase, s)
		}
		phrase = next
	}
}
