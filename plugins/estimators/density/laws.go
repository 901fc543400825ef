package density

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/entrobench/entrobench/plugins/internal/universal"
)

// A law gives a chance to each cell. Cells and parameters are whole numbers, and
// the parameters are all that a decoder needs.
type law interface {
	// bits is −log₂ of a cell's mass.
	bits(cell int64) float64
	// below is the mass of all cells before this one. It rounds alike on every
	// CPU: each product is converted, which keeps it from being fused with a sum.
	below(cell int64) float64
}

// A family fits parameters to cells, and makes a law of them.
type family struct {
	name string
	fit  func(cells []int64) []int64
	// law returns nil for parameters that fit never gives.
	law func(params []int64) law
}

var families = []family{
	{"piecewise", fitBins, newBins},
	{"uniform", fitUniform, newBins},
	{"triangular", fitTriangle, newTriangle},
	{"gaussian", fitNormal, newNormal},
}

// maxParam keeps sums of parameters within 64 bits.
const maxParam = 1<<62 - 1

func paramBits(params []int64) (bits float64) {
	for _, p := range params {
		bits += universal.Signed(p)
	}
	return bits
}

func dataBits(l law, cells []int64) (bits float64) {
	for _, cell := range cells {
		bits += l.bits(cell)
	}
	return bits
}

// bins is a piecewise-constant law. Its parameters are the first cell, the number
// of bins, and each bin's width and weight.
type bins struct {
	edges  []int64
	masses []float64 // before each edge
	costs  []float64
}

func fitUniform(cells []int64) []int64 {
	return []int64{slices.Min(cells), 1, slices.Max(cells) - slices.Min(cells) + 1, 1}
}

func newBins(params []int64) law {
	if len(params) < 4 || int64(len(params)) != 2+2*params[1] {
		return nil
	}
	edges, weights := []int64{params[0]}, []float64{}
	for bin := range slices.Chunk(params[2:], 2) {
		if last := edges[len(edges)-1]; bin[0] < 1 || bin[1] < 0 || last+bin[0] < last {
			return nil
		}
		edges, weights = append(edges, edges[len(edges)-1]+bin[0]), append(weights, float64(bin[1]))
	}
	return weighBins(edges, weights)
}

func weighBins(edges []int64, weights []float64) *bins {
	b, total := &bins{edges: edges, masses: []float64{0}}, 0.0
	for _, w := range weights {
		total += w
	}
	for i, w := range weights {
		b.masses = append(b.masses, b.masses[i]+w/total)
		b.costs = append(b.costs, math.Log2(total/w*float64(edges[i+1]-edges[i])))
	}
	return b
}

// find returns −1 or len(costs) for a cell outside all bins.
func (b *bins) find(cell int64) int {
	i, _ := slices.BinarySearch(b.edges, cell+1)
	return i - 1
}

func (b *bins) bits(cell int64) float64 {
	if i := b.find(cell); i >= 0 && i < len(b.costs) {
		return b.costs[i]
	}
	return math.Inf(1)
}

func (b *bins) below(cell int64) float64 {
	i := b.find(cell)
	if i < 0 || i == len(b.costs) {
		return b.masses[max(i, 0)]
	}
	return b.masses[i] + float64((b.masses[i+1]-b.masses[i])*(float64(cell-b.edges[i])/float64(b.edges[i+1]-b.edges[i])))
}

// fitBins splits bins for as long as a split saves more than its parameters cost.
func fitBins(cells []int64) []int64 {
	sorted := slices.Sorted(slices.Values(cells))
	params := splitBin([]int64{sorted[0], 0}, sorted, sorted[0], sorted[len(sorted)-1]+1, 0)
	params[1] = int64(len(params)/2 - 1)
	return params
}

func splitBin(params, sorted []int64, lo, hi int64, depth int) []int64 {
	const tries, deepest = 32, 40
	cost := func(n int, width int64) float64 {
		bits := universal.Signed(width) + universal.Signed(int64(n))
		if n > 0 {
			bits += float64(n) * math.Log2(float64(width)/float64(n))
		}
		return bits
	}
	best, edge, before := cost(len(sorted), hi-lo), lo, 0
	for try := 0; try <= tries && len(sorted) > 0 && depth < deepest; try++ {
		// Evenly through the values, and next to both ends, where outliers are.
		i := min(max(try*len(sorted)/tries, 1), len(sorted)-1)
		for _, at := range [...]int64{sorted[max(i-1, 0)] + 1, sorted[i], sorted[0], sorted[len(sorted)-1] + 1} {
			if at <= lo || at >= hi {
				continue
			}
			n, _ := slices.BinarySearch(sorted, at)
			if bits := cost(n, at-lo) + cost(len(sorted)-n, hi-at); bits < best {
				best, edge, before = bits, at, n
			}
		}
	}
	if edge == lo {
		return append(params, hi-lo, int64(len(sorted)))
	}
	return splitBin(splitBin(params, sorted[:before], lo, edge, depth+1), sorted[before:], edge, hi, depth+1)
}

// A triangle's parameters are its first cell and the widths of its two slopes.
type triangle struct{ start, rise, fall int64 }

func newTriangle(params []int64) law {
	if len(params) != 3 || params[1] < 0 || params[2] < 0 || params[1]+params[2] < 1 {
		return nil
	}
	return triangle{params[0], params[1], params[2]}
}

// fitTriangle spans the cells and a margin, and takes its peak from their mean.
func fitTriangle(cells []int64) []int64 {
	lo, hi := slices.Min(cells), slices.Max(cells)+1
	margin := int64(float64(hi-lo) / (4 + 2*math.Sqrt(float64(len(cells)))))
	lo, hi = lo-margin, hi+margin
	rise := min(int64(max(3*(stat.Mean(offsets(cells, lo), nil)+0.5)-float64(hi-lo), 0)), hi-lo)
	return []int64{lo, rise, hi - lo - rise}
}

func (t triangle) bits(cell int64) float64 {
	near, slope := cell-t.start, t.rise
	if near >= t.rise {
		near, slope = t.rise+t.fall-1-near, t.fall
	}
	return -math.Log2(max(2*float64(near)+1, 0) / float64(slope) / float64(t.rise+t.fall))
}

func (t triangle) below(cell int64) float64 {
	width := t.rise + t.fall
	x := min(max(cell-t.start, 0), width)
	if x < t.rise || t.fall == 0 {
		return float64(x) * float64(x) / float64(t.rise) / float64(width)
	}
	return 1 - float64(width-x)*float64(width-x)/float64(t.fall)/float64(width)
}

// offsets keeps the low digits of large cells.
func offsets(cells []int64, from int64) []float64 {
	x := make([]float64, len(cells))
	for i, cell := range cells {
		x[i] = float64(cell - from)
	}
	return x
}
