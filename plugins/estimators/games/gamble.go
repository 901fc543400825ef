// Package games measures entropy as the classic experiments on people did, with
// models as the players.
package games

import (
	"math"
	"slices"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/model"
	"github.com/entrobench/entrobench/sdk/spec"
)

// Players are the models that a spec can name.
type Players []sdk.Model

type player struct {
	name  string
	fresh model.Maker
}

func (all Players) pick(specs ...string) (players []player, _ error) {
	var names []string
	for _, m := range all {
		names = append(names, m.Name)
	}
	for _, text := range specs {
		s, err := spec.Parse(text)
		if err != nil {
			return nil, err
		}
		i := slices.Index(names, s.Name)
		if i < 0 {
			return nil, spec.Unknown("model", s.Name, names)
		}
		settings, err := s.Bind(all[i].Params)
		if err != nil {
			return nil, err
		}
		for _, setting := range settings {
			players = append(players, player{setting.Spec.String(), all[i].Maker(setting.Values)})
		}
	}
	return players, nil
}

// Gamble is the game of Cover and King (1978). A player's capital is multiplied
// by D times its bet on each symbol, so log D − (1/n) log capital is its log-loss.
func (all Players) Gamble() sdk.Estimator {
	return sdk.Estimator{
		Name:   "gamble",
		Doc:    "models bet on each symbol, alone and as a committee that pools its capital (upper bound)",
		Params: []sdk.Param{sdk.List("models", "[kt:order=0..2;ppm]", "the gamblers")},
		New: func(p sdk.Params) (sdk.Measure, error) {
			players, err := all.pick(p.List("models")...)
			return committee(players), err
		},
	}
}

type committee []player

func (c committee) Estimate(in *sdk.Input) (sdk.Estimate, error) {
	e := sdk.Estimate{Bound: true, Values: map[string]float64{}}
	var losses []float64
	for _, p := range c {
		bits, err := in.Cost(p.fresh)
		if err != nil {
			return e, err
		}
		losses, e.Values[p.name] = append(losses, bits), bits/float64(in.Len)
	}
	least, capital := slices.Min(losses), 0.0
	for _, bits := range losses {
		capital += math.Exp2(least-bits) / float64(len(c))
	}
	e.BitsPerSymbol = (least - math.Log2(capital)) / float64(in.Len)
	return e, nil
}
