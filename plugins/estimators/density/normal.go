package density

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// A normal's parameters are its mean, as a cell and sixteenths more, and its
// deviation, as a small number and a power of two.
type normal struct {
	origin      int64
	mean, sigma float64
}

func fitNormal(cells []int64) []int64 {
	from := slices.Min(cells)
	mean, sigma := moments(offsets(cells, from))
	return append([]int64{from + int64(mean), int64(16 * (mean - math.Floor(mean)))}, deviation(sigma, len(cells))...)
}

// moments takes each value to be spread over its cell, whose middle is half a cell on.
func moments(x []float64) (mean, sigma float64) {
	mean, variance := stat.PopMeanVariance(x, nil)
	return mean + 0.5, math.Sqrt(max(variance-1.0/12, variance/2, 1.0/256))
}

// deviation keeps as many digits as n values can tell.
func deviation(sigma float64, n int) []int64 {
	fraction, exponent := math.Frexp(sigma)
	digits := 2 + int(math.Log2(float64(n))/2)
	return []int64{int64(math.Round(math.Ldexp(fraction, digits))), int64(exponent - digits)}
}

func newNormal(params []int64) law {
	if len(params) != 4 || params[2] < 1 || max(params[3], -params[3]) > 100 {
		return nil
	}
	return normal{params[0], (float64(params[1]) + 0.5) / 16, math.Ldexp(float64(params[2]), int(params[3]))}
}

func (n normal) bits(cell int64) float64 { return normalBits(float64(cell-n.origin)-n.mean, n.sigma) }

// normalBits is the cost of the cell that starts x above the mean. It is finite however far out that is.
func normalBits(x, sigma float64) float64 {
	middle, width := math.Abs(x+0.5)/sigma, 1/sigma
	near := middle - width/2
	switch {
	case width*max(middle, 1) < 1e-3:
		return math.Log2(sigma) - distuv.UnitNormal.LogProb(middle)/math.Ln2
	case near < 30:
		return -math.Log2((math.Erfc(near/math.Sqrt2) - math.Erfc((near+width)/math.Sqrt2)) / 2)
	}
	// So far out, the tail falls off as an exponential.
	return -(distuv.UnitNormal.LogProb(near) + math.Log(-math.Expm1(-middle*width)/near)) / math.Ln2
}

// The portable distribution function is a table over ±reach deviations.
const reach, steps = 8, 256

// normalTable adds up densities, each from the last by one multiplication.
var normalTable = sync.OnceValue(func() []float64 {
	const decay = 0.99998474132735240 // e^(−1/steps²)
	table := make([]float64, 2*reach*steps+1)
	density, ratio := 1.0, decay
	for i := range reach * steps {
		table[reach*steps+i+1] = table[reach*steps+i] + density
		table[reach*steps-i-1] = -table[reach*steps+i+1]
		density, ratio = float64(density*ratio), float64(ratio*decay)
	}
	return table
})

// below is in units of its own, which a ratio of masses cancels.
func (n normal) below(cell int64) float64 {
	table := normalTable()
	at := min(max(float64((float64(cell-n.origin)-n.mean)/n.sigma*steps)+reach*steps, 0), 2*reach*steps-1)
	i := int(at)
	return table[i] + float64((table[i+1]-table[i])*(at-float64(i)))
}

// regress returns the cost of a column under a Gaussian whose mean is linear in
// the columns before it. By the chain rule, those make a joint Gaussian.
func regress(before [][]int64, cells []int64) (model, data float64) {
	n := len(cells)
	x, y := mat.NewDense(n, len(before)+1, nil), offsets(cells, cells[0])
	x.SetCol(0, slices.Repeat([]float64{1}, n))
	for j, column := range before {
		x.SetCol(j+1, offsets(column, column[0]))
	}
	var slopes, means mat.VecDense
	if n <= len(before) || slopes.SolveVec(x, mat.NewVecDense(n, y)) != nil {
		return math.Inf(1), 0
	}
	for j := range slopes.Len() {
		slopes.SetVec(j, float64(float32(slopes.AtVec(j))))
	}
	means.MulVec(x, &slopes)
	for i := range y {
		y[i] -= means.AtVec(i)
	}
	_, sigma := moments(y)
	params := deviation(sigma, n)
	for _, residual := range y {
		data += normalBits(residual-0.5, math.Ldexp(float64(params[0]), int(params[1])))
	}
	return paramBits(append(params, cells[0])) + 32*float64(slopes.Len()), data
}
