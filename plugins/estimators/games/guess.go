package games

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/arith"
	"github.com/entrobench/entrobench/sdk/model"
	"github.com/entrobench/entrobench/sdk/symbols"
)

// Guess is Shannon's game of 1951. Its rate is his upper bound, from the shares
// of symbols guessed at each try.
func (all Players) Guess() sdk.Estimator {
	return sdk.Estimator{
		Name: "guess",
		Doc:  "Shannon's bounds from the number of tries that each symbol takes (estimate)",
		Params: []sdk.Param{
			sdk.Text("model", "ppm", "the guesser: ppm or kt, with its arguments"),
			sdk.File("table", "people's guesses, in place of a model: the tries for each symbol, or rows of tries and a count"),
		},
		New: func(p sdk.Params) (sdk.Measure, error) {
			if p.Text("table") != "" {
				t, err := readTally(p.Text("table"))
				return sdk.MeasureFunc(func(*sdk.Input) (sdk.Estimate, error) { return t.bounds(), nil }), err
			}
			players, err := all.pick(p.Text("model"))
			if err != nil || len(players) != 1 {
				return nil, errors.Join(errors.New("model must be one model"), err)
			}
			return players[0], nil
		},
	}
}

// A tally holds how many symbols took each number of tries.
type tally map[int]float64

func readTally(path string) (tally, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	// Counts are whole, so a comma can only part columns.
	table, err := symbols.Layout{Columns: []string{symbols.AllColumns}, Decimal: "point"}.Read(data)
	if err != nil {
		return nil, fmt.Errorf("table: %w", err)
	}
	if table.Columns > 2 || table.Len() == 0 {
		return nil, errors.New("table: needs one column of tries, or one of tries and one of counts")
	}
	t, total := tally{}, 0.0
	for row := range slices.Chunk(table.Reals(), table.Columns) {
		count := append(row, 1)[1]
		if row[0] < 1 || row[0] != math.Trunc(row[0]) || row[0] > 1e9 || count < 0 {
			return nil, fmt.Errorf("table: the row %v needs a whole number of tries from 1, and no negative count", row)
		}
		t[int(row[0])] += count
		total += count
	}
	if total == 0 {
		return nil, errors.New("table: all counts are 0")
	}
	return t, nil
}

// A scorer notes the tries for each symbol before its model learns it.
type scorer struct {
	model.Guesser
	early *[64]float64 // a map would take most of the time
	late  tally
}

func (s scorer) Code(c *arith.Coder, symbol int) int {
	if tries := s.Tries(symbol); tries < len(s.early) {
		s.early[tries]++
	} else {
		s.late[tries]++
	}
	return s.Guesser.Code(c, symbol)
}

func (s scorer) Release() {
	if r, ok := s.Guesser.(model.Releaser); ok {
		r.Release()
	}
}

func (p player) Estimate(in *sdk.Input) (sdk.Estimate, error) {
	s := scorer{early: new([64]float64), late: tally{}}
	_, err := in.Cost(func(shape model.Shape) (model.Model, error) {
		m, err := p.fresh(shape)
		if s.Guesser, _ = m.(model.Guesser); s.Guesser == nil && err == nil {
			err = sdk.Skip("%s cannot put its guesses among %d symbols in order; use model=ppm", p.name, shape.Alphabet)
		}
		return s, err
	})
	for tries, n := range s.early[1:] {
		s.late[tries+1] = n
	}
	return s.late.bounds(), err
}

func (t tally) bounds() sdk.Estimate {
	var total, upper, lower, seen float64
	ranks := slices.Sorted(maps.Keys(t))
	for _, r := range ranks {
		total += t[r]
	}
	for _, r := range ranks {
		if q, x := t[r]/total, float64(r); q > 0 {
			upper, seen = upper-q*math.Log2(q), seen+1
			// Σ r (q[r] − q[r+1]) log r, with the terms of each q[r] together.
			lower += q * (x*math.Log2(x) - (x-1)*math.Log2(max(x-1, 1)))
		}
	}
	return sdk.Estimate{
		BitsPerSymbol: upper, Undersampled: total < 20*seen,
		Values: map[string]float64{"upper": upper, "lower_if_ideal": lower, "first_try": t[1] / total},
	}
}
