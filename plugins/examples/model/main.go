// This is an entrobench model. It predicts each bit from the 16 before it.
package main

import (
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/model"
)

type predictor struct {
	recent uint16
	lean   [1 << 16]int32 // how far above a half the chance of a 1 is, out of 65536
}

func (p *predictor) Predict() int { return 32768 + int(p.lean[p.recent]) }

func (p *predictor) Update(bit int) {
	p.lean[p.recent] += int32(bit<<16-p.Predict()) / 16
	p.recent = p.recent<<1 | uint16(bit)
}

var plugin = sdk.Model{
	Name: "example",
	New:  func(_ sdk.Params, s model.Shape) (model.Model, error) { return model.FromBits(&predictor{}, s), nil },
}

func main() { sdk.Serve(plugin) }
