package generate

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/spec"
)

// maxCells keeps a source's table within 100 MB.
const maxCells = 1 << 22

// reals makes a generator of numbers, one to a line. density returns a range, in
// real units, and a function that is at most 1 within it.
func reals(name, doc string, params []spec.Param, density func(v spec.Values) (lo, hi float64, f func(x float64) float64, err error)) Generator {
	return Generator{
		Name: name, Doc: doc + ", one to a line, for --symbols number",
		Params: append(params, sdk.Int("digits", 3, 0, 6, "decimals to write")),
		source: func(v spec.Values, r *random) (source, error) {
			lo, hi, f, err := density(v)
			digits := v.Int("digits")
			scale := power(10, float64(digits))
			first, cells := math.Round(lo*scale), math.Round(hi*scale)-math.Round(lo*scale)
			if err == nil && (cells < 1 || cells > maxCells) {
				err = fmt.Errorf("the range must have from 1 to %d values at %d digits", maxCells, digits)
			}
			return func(w *bufio.Writer, size int64) Truth {
				weights := make([]uint64, int(cells))
				for i := range weights {
					weights[i] = 1 + uint64(f((first+float64(i)+0.5)/scale)*(1<<40))
				}
				d := newDistribution(weights)
				truth := Truth{Rates: map[string]float64{"number": d.entropy(), "token": d.entropy()}}
				for line := []byte(nil); ; {
					i := d.draw(r)
					line = append(strconv.AppendFloat(line[:0], (first+float64(i))/scale, 'f', digits, 64), '\n')
					if size -= int64(len(line)); size < 0 {
						return truth // a number cut short would be another number
					}
					if _, err := w.Write(line); err != nil {
						return truth
					}
					truth.Bits += d.bits[i]
				}
			}, err
		},
	}
}

var uniform = reals("uniform", "reals from 0 up to 1", nil, func(spec.Values) (_, _ float64, _ func(float64) float64, _ error) {
	return 0, 1, func(float64) float64 { return 1 }, nil
})

var triangular = reals("triangular", "reals from 0 up to 1 with a triangular density", []spec.Param{sdk.Float("peak", 0.5, 0, 1, "the mode")},
	func(v spec.Values) (_, _ float64, _ func(float64) float64, _ error) {
		peak := v.Float("peak")
		return 0, 1, func(x float64) float64 { return min(x/peak, (1-x)/(1-peak)) }, nil
	})

var gaussian = reals("gaussian", "normal reals with mean 0, within 7 deviations", []spec.Param{sdk.Float("sigma", 1, 1e-6, 1e5, "the standard deviation")},
	func(v spec.Values) (_, _ float64, _ func(float64) float64, _ error) {
		sigma := v.Float("sigma")
		return -7 * sigma, 7 * sigma, func(x float64) float64 { return 1 / power(math.E, float64((x/sigma)*(x/sigma)/2)) }, nil
	})

var piecewise = reals("piecewise", "reals with a piecewise-constant density", []spec.Param{
	sdk.List("edges", "[0;0.001;0.01;0.1;1]", "the bins"), sdk.List("heights", "[1000;100;10;1]", "the density in each, up to a factor"),
}, func(v spec.Values) (_, _ float64, _ func(float64) float64, _ error) {
	edges, badEdge := numbers(v.List("edges"))
	heights, badHeight := numbers(v.List("heights"))
	if err := errors.Join(badEdge, badHeight); err != nil {
		return 0, 0, nil, err
	}
	if len(edges) != len(heights)+1 || !slices.IsSorted(edges) || slices.Min(heights) < 0 || slices.Max(heights) == 0 {
		return 0, 0, nil, errors.New("needs rising edges, and one height fewer, none negative and not all 0")
	}
	highest := slices.Max(heights)
	return edges[0], edges[len(heights)], func(x float64) float64 {
		bin, _ := slices.BinarySearch(edges[1:len(heights)], x)
		return heights[bin] / highest
	}, nil
})

func numbers(texts []string) (all []float64, _ error) {
	for _, text := range texts {
		x, err := strconv.ParseFloat(text, 64)
		if all = append(all, x); err != nil || !(math.Abs(x) <= 1e15) {
			return nil, fmt.Errorf("%q is not a number", text)
		}
	}
	return all, nil
}
