// This is an entrobench estimator. It takes all symbols that occur to be equally likely.
package main

import (
	"math"

	"github.com/entrobench/entrobench/sdk"
)

func estimate(in *sdk.Input) (sdk.Estimate, error) {
	s, err := in.Symbols()
	return sdk.Estimate{BitsPerSymbol: math.Log2(float64(len(s.Names)))}, err
}

var plugin = sdk.Estimator{
	Name: "example",
	New:  func(sdk.Params) (sdk.Measure, error) { return sdk.MeasureFunc(estimate), nil },
}

func main() { sdk.Serve(plugin) }
