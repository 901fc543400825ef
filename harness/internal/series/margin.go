package series

import (
	"math"
	"slices"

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
	leastFelt = 0.02
)

// drift is the error that more turns do not lessen. As the share of disturbed turns nears 1, this run
// or the next may well have no truly quiet one. The spread of turns shows how much the coder would feel that.
func drift(disturbed, spread float64) float64 {
	return leastDrift + disturbed*disturbed*disturbed*(leastFelt+spread/2)
}

// margin returns the relative margin of a mean over turns, each with its weight.
func margin(means, weights []float64) float64 {
	n := effectiveCount(weights)
	center, variance := stat.PopMeanVariance(means, weights)
	squares := n*variance/(center*center) + priorTurns*usualSpread*usualSpread
	return standardErrors * math.Sqrt(squares/(n-1+priorTurns)/n)
}

// A part is one file's share of a pass.
type part struct{ share, margin float64 }

// split shares a pass among its files, by their median times. A stall falls on
// one file, and in a mean would make that look hundreds of times slower than it is.
func split(turns []*Turn) []part {
	parts := make([]part, len(turns[0].Files))
	if len(parts) == 1 {
		return []part{{share: 1}}
	}
	var whole float64
	times, weights := make([]float64, len(turns)), slices.Repeat([]float64{1}, len(turns))
	for file := range parts {
		for i, t := range turns {
			times[i] = t.Files[file].Nanos / float64(t.Files[file].Count)
		}
		slices.Sort(times)
		median := stat.Quantile(0.5, stat.Empirical, times, nil)
		for i := range times {
			const stall = 1.5
			times[i] = min(times[i], stall*median)
		}
		parts[file] = part{median, margin(times, weights)}
		whole += median
	}
	for file := range parts {
		parts[file].share /= whole
	}
	return parts
}
