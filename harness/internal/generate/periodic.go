package generate

import (
	"bufio"
	"math"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/spec"
)

// periodic has rate 0. All that a sample costs is its first period.
var periodic = Generator{
	Name: "periodic",
	Doc:  "one random pattern, over and over",
	Params: []spec.Param{
		sdk.Int("period", 100, 1, 1<<28, "bytes in the pattern"),
		sdk.Int("alphabet", 4, 2, 256, alphabetDoc),
	},
	source: func(v spec.Values, r *random) (source, error) {
		period, alphabet := int64(v.Int("period")), v.Int("alphabet")
		return func(w *bufio.Writer, size int64) Truth {
			pattern := make([]byte, min(period, size))
			for i := range pattern {
				pattern[i] = firstSymbol(alphabet) + byte(r.below(uint64(alphabet)))
			}
			for ; size > 0; size -= period {
				if _, err := w.Write(pattern[:min(period, size)]); err != nil {
					break
				}
			}
			return Truth{Bits: float64(len(pattern)) * math.Log2(float64(alphabet)), Rates: byteRates(0, alphabet <= 128)}
		}, nil
	},
}
