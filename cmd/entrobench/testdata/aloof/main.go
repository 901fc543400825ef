// Aloof is an estimator that skips every input.
package main

import "github.com/entrobench/entrobench/sdk"

func skip(*sdk.Input) (sdk.Estimate, error) { return sdk.Estimate{}, sdk.Skip("not my kind") }

func main() {
	sdk.Serve(sdk.Estimator{Name: "aloof", New: func(sdk.Params) (sdk.Measure, error) { return sdk.MeasureFunc(skip), nil }})
}
