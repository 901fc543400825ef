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

// A density lies from lo up to hi. Its height need not integrate to 1, and is at most 1.
type density struct {
	lo, hi float64
	height func(x float64) float64
}

// reals makes a generator of numbers, one to a line.
func reals(name, doc string, shape func(spec.Values) (density, error), params ...spec.Param) Generator {
	return Generator{
		Name:   name,
		Doc:    doc + ", one to a line, for --symbols number",
		Params: append(params, sdk.Int("digits", 3, 0, 6, "decimals to write")),
		source: func(v spec.Values, r *random) (source, error) {
			f, err := shape(v)
			if err != nil {
				return nil, err
			}
			digits := v.Int("digits")
			scale := power(10, float64(digits))
			first := math.Round(f.lo * scale)
			cells := math.Round(f.hi*scale) - first
			if cells < 1 || cells > maxCells {
				return nil, fmt.Errorf("the range must have from 1 to %d values at %d digits", maxCells, digits)
			}
			return func(w *bufio.Writer, size int64) Truth {
				weights := make([]uint64, int(cells))
				for i := range weights {
					weights[i] = 1 + uint64(f.height((first+float64(i)+0.5)/scale)*(1<<40))
				}
				d := newDistribution(weights)
				truth := Truth{Rates: map[string]float64{"number": d.entropy(), "token": d.entropy()}}
				for line := []byte(nil); ; {
					i := d.draw(r)
					line = append(strconv.AppendFloat(line[:0], (first+float64(i))/scale, 'f', digits, 64), '\n')
					size -= int64(len(line))
					if size < 0 {
						return truth // a number cut short would be another number
					}
					if _, err := w.Write(line); err != nil {
						return truth
					}
					truth.Bits += d.bits[i]
				}
			}, nil
		},
	}
}

var (
	uniform    = reals("uniform", "reals from 0 up to 1", flat)
	triangular = reals("triangular", "reals from 0 up to 1 with a triangular density", triangle,
		sdk.Float("peak", 0.5, 0, 1, "the mode"))
	gaussian = reals("gaussian", "normal reals with mean 0, within 7 deviations", bell,
		sdk.Float("sigma", 1, 1e-6, 1e5, "the standard deviation"))
	piecewise = reals("piecewise", "reals with a piecewise-constant density", steps,
		sdk.List("edges", "[0;0.001;0.01;0.1;1]", "the bins"),
		sdk.List("heights", "[1000;100;10;1]", "the density in each, up to a factor"))
)

func flat(spec.Values) (density, error) {
	return density{0, 1, func(float64) float64 { return 1 }}, nil
}

func triangle(v spec.Values) (density, error) {
	peak := v.Float("peak")
	return density{0, 1, func(x float64) float64 { return min(x/peak, (1-x)/(1-peak)) }}, nil
}

func bell(v spec.Values) (density, error) {
	sigma := v.Float("sigma")
	height := func(x float64) float64 { return 1 / power(math.E, float64((x/sigma)*(x/sigma)/2)) }
	return density{-7 * sigma, 7 * sigma, height}, nil
}

func steps(v spec.Values) (density, error) {
	edges, badEdge := numbers(v.List("edges"))
	heights, badHeight := numbers(v.List("heights"))
	if err := errors.Join(badEdge, badHeight); err != nil {
		return density{}, err
	}
	if len(edges) != len(heights)+1 || !slices.IsSorted(edges) || slices.Min(heights) < 0 || slices.Max(heights) == 0 {
		return density{}, errors.New("needs rising edges, and one height fewer, none negative and not all 0")
	}
	highest := slices.Max(heights)
	height := func(x float64) float64 {
		bin, _ := slices.BinarySearch(edges[1:len(heights)], x)
		return heights[bin] / highest
	}
	return density{edges[0], edges[len(heights)], height}, nil
}

func numbers(texts []string) (all []float64, _ error) {
	for _, text := range texts {
		x, err := strconv.ParseFloat(text, 64)
		all = append(all, x)
		if err != nil || !(math.Abs(x) <= 1e15) {
			return nil, fmt.Errorf("%q is not a number", text)
		}
	}
	return all, nil
}
