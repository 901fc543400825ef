package series

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// The constants here were fitted so that the intervals of two coders cover their
// ratio in the next run 9 times in 10. `calibrate -repeat` measures that.
const (
	// standardErrors make a margin.
	standardErrors = 2.0
	// A few turns say little of their spread, so it starts from priorTurns of the usualSpread.
	usualSpread, priorTurns = 0.02, 2
	// leastDrift is what changes from run to run however long each is: the layout of memory, and the clock rate.
	leastDrift = 0.003
	// leastFelt is the least that a coder is moved by a spell of noise as long as a run.
	leastFelt = 0.03
)

// drift is the error that more turns do not lessen. As the share of disturbed turns nears 1, this run
// or the next may well have no truly quiet one. The spread of turns shows how much the coder would feel that.
func drift(disturbed, spread float64) float64 {
	return leastDrift + disturbed*disturbed*disturbed*(leastFelt+spread)
}

// margin returns the relative margin of a mean over turns, each with its weight.
func margin(means, weights []float64) float64 {
	n := float64(len(means))
	center, variance := stat.PopMeanVariance(means, weights)
	squares := n*variance/(center*center) + priorTurns*usualSpread*usualSpread
	return standardErrors * math.Sqrt(squares/(n-1+priorTurns)/n)
}

// passMargin is the margin of the whole pass.
func passMargin(turns []*Turn) float64 {
	var means, weights []float64
	for _, t := range turns {
		means = append(means, t.pass())
		weights = append(weights, float64(t.passes()))
	}
	return margin(means, weights)
}

// fileMargin is the margin of one file of the pass.
func fileMargin(turns []*Turn, shares []float64, file int) float64 {
	means, weights := make([]float64, len(turns)), make([]float64, len(turns))
	for i, t := range turns {
		f := t.Files[file]
		means[i] = shares[i] * f.Nanos / float64(f.Count)
		weights[i] = float64(f.Count)
	}
	return margin(means, weights)
}
