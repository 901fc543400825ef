package generate

import (
	"bufio"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/spec"
)

// mixture is not ergodic: a sample shows the rate of the coin that was drawn, never the average.
var mixture = Generator{
	Name:   "mixture",
	Doc:    "bits from one coin, drawn once from several",
	Params: []spec.Param{sdk.List("p", "[0.1;0.4]", "each coin's chance of a 1")},
	source: func(v spec.Values, r *random) (source, error) {
		chances, err := numbers(v.List("p"))
		if err != nil || slices.Min(chances) < 0 || slices.Max(chances) > 1 {
			return nil, errors.New("p must list chances from 0 to 1")
		}
		return func(w *bufio.Writer, size int64) Truth {
			coins := float64(len(chances))
			drawn := newCoin(chances[r.below(uint64(coins))])
			ones := drawn.toss(r, w, size)
			var average float64
			var logs []float64
			for _, p := range chances {
				average += newCoin(p).entropy() / coins
				logs = append(logs, -newCoin(p).cost(8*size, ones)*math.Ln2)
			}
			return Truth{
				Bits:     math.Log2(coins) - floats.LogSumExp(logs)/math.Ln2,
				Rates:    byteRates(8*drawn.entropy(), false),
				Averages: byteRates(8*average, false),
			}
		}, nil
	},
}
