package series

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// noiseScale is the noise at which a turn counts e times less. A weight that falls smoothly lets many
// turns count when none was quiet, and keeps a turn at some limit from deciding the headline by chance.
const noiseScale = 0.05

// weighed holds what each turn of a series adds to the headline.
type weighed struct {
	// passes holds the mean pass of each turn, in nanoseconds.
	passes, noises []float64
	// weights holds the number of passes for which each turn counts.
	weights []float64
}

func (c calm) weigh(turns []*Turn) (w weighed) {
	for _, t := range turns {
		w.noises = append(w.noises, c.noise(t))
	}
	least, usual := slices.Min(w.noises), usualFastest(turns)
	for i, t := range turns {
		pass := t.pass()
		if c.showsNoise(t) {
			pass *= usual / float64(t.FastestPass()) // what slowed even its fastest call was no cost of the coder's
		}
		w.passes = append(w.passes, pass)
		w.weights = append(w.weights, float64(t.passes())*math.Exp((least-w.noises[i])/noiseScale))
	}
	return w
}

// usualFastest is the fastest pass of an undisturbed turn. The very fastest of all would be luck.
func usualFastest(turns []*Turn) float64 {
	var fastest []float64
	for _, t := range turns {
		fastest = append(fastest, float64(t.FastestPass()))
	}
	slices.Sort(fastest)
	return stat.Mean(fastest[:(len(fastest)+3)/4], nil)
}

func (w weighed) pass() float64     { return stat.Mean(w.passes, w.weights) }
func (w weighed) margin() float64   { return margin(w.passes, w.weights) }
func (w weighed) slowdown() float64 { return slices.Min(w.noises) }

// effectiveCount is the number of equal weights that would give a mean as sure, after Kish.
func effectiveCount(weights []float64) float64 {
	sum := floats.Sum(weights)
	return sum * sum / floats.Dot(weights, weights)
}
