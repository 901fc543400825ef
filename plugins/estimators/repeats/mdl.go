package repeats

import (
	"math"

	"github.com/entrobench/entrobench/plugins/internal/count"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/symbols"
)

// MDL names a Markov order, and then pays for each context's counts and for the
// sequence among all with those counts. The two come to the Laplace code.
var MDL = sdk.Estimator{
	Name: "mdl",
	Doc:  "the shortest two-part Markov code, and its order (upper bound)",
	New:  func(sdk.Params) (sdk.Measure, error) { return sdk.MeasureFunc(shortestCode), nil },
}

type orderCode struct {
	Order     int     `json:"order"`
	Bits      float64 `json:"bits"`
	Posterior float64 `json:"posterior"`
}

func shortestCode(in *sdk.Input) (sdk.Estimate, error) {
	const listed = 16
	o, err := newOrders(in)
	if err != nil {
		return sdk.Estimate{}, err
	}
	mixture := o.mixture()
	best := orderCode{Bits: math.Inf(1)}
	var codes []orderCode
	for k := -1; k < len(o.gains); k++ {
		c := orderCode{Order: k, Bits: o.uniform}
		if k >= 0 {
			c.Bits -= o.gains[k] / math.Ln2
		}
		if k >= listed && c.Bits >= best.Bits {
			continue
		}
		c.Bits -= math.Log2(prior(k))
		if c.Posterior = math.Exp2(mixture - c.Bits); c.Bits < best.Bits {
			best = c
		}
		if k < listed {
			codes = append(codes, c)
		}
	}
	if best.Order >= listed {
		codes = append(codes, best)
	}
	values := map[string]float64{"order": float64(best.Order), "posterior": best.Posterior}
	if in.Kind == symbols.Bit {
		coinCodes(values, float64(in.Len), float64(count.Ones(in.Bytes)))
	}
	return sdk.Estimate{BitsPerSymbol: best.Bits / float64(in.Len), Bound: true, Values: values, Details: map[string]any{"orders": codes}}, nil
}

// coinCodes adds the total bits of four codes for n tosses of a coin.
func coinCodes(values map[string]float64, n, ones float64) {
	tosses := func(p float64) (bits float64) {
		for _, side := range [][2]float64{{ones, p}, {n - ones, 1 - p}} {
			if side[0] > 0 {
				bits -= side[0] * math.Log2(side[1])
			}
		}
		return bits
	}
	// The middles of √n equal cells, and whole standard errors from a half, short of 0 and 1.
	p, root := ones/n, math.Sqrt(n)
	rounded := (min(math.Floor(p*root), math.Floor(root)-1) + 0.5) / root
	z := math.Copysign(min(max(math.Round(math.Abs(2*p-1)*root), 1), math.Ceil(root)-1), p-0.5)
	values["fair_bits"] = n
	values["exact_bits"] = math.Log2(n) + tosses(p)
	values["rounded_bits"] = math.Log2(root) + tosses(rounded)
	values["z"], values["z_bits"] = z, zBits(z)+tosses(0.5+z/(2*root))
}

// zBits is the cost of a z-score, which is not 0, under the prior 3/(π²z²).
func zBits(z float64) float64 { return math.Log2(math.Pi * math.Pi * z * z / 3) }
