package verify

import (
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/symbols"
)

// Estimate returns an estimator's figures on the first kind of symbol that it
// takes, so that one of words or numbers is tested too. An empty input gives
// nothing, since estimators never get one.
func Estimate(data []byte, figures func(*sdk.Input) ([]byte, error)) (_ []byte, firstSkip error) {
	for _, kind := range symbols.Kinds {
		in, err := sdk.NewInput(data, kind, symbols.Layout{})
		if err != nil || in.Len == 0 {
			continue
		}
		text, err := figures(in)
		if !skipped(err) {
			return text, err
		}
		if firstSkip == nil {
			firstSkip = err
		}
	}
	return nil, firstSkip
}
