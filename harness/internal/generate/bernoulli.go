package generate

import (
	"bufio"
	"math"
	"math/bits"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/spec"
)

var bernoulli = Generator{
	Name:   "bernoulli",
	Doc:    "independent bits, eight to a byte",
	Params: []spec.Param{sdk.Float("p", 0.1, 0, 1, "chance of a 1")},
	source: func(v spec.Values, r *random) (source, error) {
		c := newCoin(v.Float("p"))
		return func(w *bufio.Writer, size int64) Truth {
			ones := c.toss(r, w, size)
			return Truth{Bits: c.cost(8*size, ones), Rates: byteRates(8*c.entropy(), false)}
		}, nil
	},
}

type coin struct {
	*distribution
}

func newCoin(p float64) coin {
	ones := uint64(math.Round(p * weightScale))
	return coin{newDistribution([]uint64{weightScale - ones, ones})}
}

// toss writes size bytes and returns the number of ones in them.
func (c coin) toss(r *random, w *bufio.Writer, size int64) (ones int64) {
	for range size {
		var b byte
		for range 8 {
			_, one := bits.Sub64(c.ends[0], 1+r.next()>>32, 0)
			b = b<<1 | byte(one)
		}
		ones += int64(bits.OnesCount8(b))
		if err := w.WriteByte(b); err != nil {
			break
		}
	}
	return ones
}

// cost is −log₂ P of n bits with that many ones.
func (c coin) cost(n, ones int64) (total float64) {
	for side, count := range []int64{n - ones, ones} {
		if count > 0 {
			total += float64(count) * c.bits[side]
		}
	}
	return total
}
