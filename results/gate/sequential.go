package gate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// The interval here holds however often it is looked at, so sampling can stop
// whenever it likes. It assumes only that each difference is as likely to lie
// a given distance above the true change as below, whatever the noise.
//
// To test a value, a gambler bets that each next difference lies above it. If
// the value is true the game is fair, and by Ville's inequality the chance of
// ever multiplying the capital by 1/α is at most α.

// bets are the shares of capital at stake. A bold one settles a clear case in
// few pairs, and a timid one survives a noisy case.
var bets = [...]struct{ capital, stake float64 }{{0.4, 0.97}, {0.35, 0.7}, {0.25, 0.35}}

// capital is what is left after betting on side (+1 above, −1 below) of value.
func capital(differences []float64, value, side float64) float64 {
	var held [len(bets)]float64
	for i, bet := range bets {
		held[i] = bet.capital
	}
	distances := make([]float64, 0, len(differences))
	for _, d := range differences {
		x := side * (d - value)
		at, _ := slices.BinarySearch(distances, math.Abs(x))
		distances = slices.Insert(distances, at, math.Abs(x))
		if x == 0 {
			continue
		}
		// An ordinary distance pays in full. A short one says little, and a
		// long one is a burst of noise, which should not ruin the gambler.
		usual := math.Abs(x) / distances[(len(distances)-1)/2]
		payoff := math.Copysign(min(usual/0.7, 1, 2.5/(usual*usual)), x)
		for i, bet := range bets {
			held[i] *= 1 + bet.stake*payoff
		}
	}
	return floats.Sum(held[:])
}

// minPairs is the fewest differences that can rule out any value.
func minPairs(alpha float64) int {
	var wins []float64
	for capital(wins, 0, 1) < 1/alpha {
		wins = append(wins, 1)
	}
	return len(wins)
}

// center is the mean of the middle half.
func center(differences []float64) float64 {
	sorted := slices.Sorted(slices.Values(differences))
	return stat.Mean(sorted[len(sorted)/4:len(sorted)-len(sorted)/4], nil)
}

// intervalEnd returns the lower end for side +1 and the upper for −1. Each is
// wrong with a chance of at most alpha. It needs minPairs differences.
//
// A long distance pays less than an ordinary one, so the values that are ruled
// out need not form one range: with two clusters of differences, a value between
// them may stand where one nearer the center falls. The search therefore walks
// in from outside, and stops at the first value that stands.
func intervalEnd(differences []float64, side, alpha float64) float64 {
	stands := func(value float64) bool { return capital(differences, value, side) < 1/alpha }
	path := inwardPath(differences, side)
	first := slices.IndexFunc(path, stands)
	switch first {
	case -1:
		return path[len(path)-1]
	case 0:
		return path[0]
	}
	ruledOut, kept := path[first-1], path[first]
	for range 20 {
		if middle := (ruledOut + kept) / 2; stands(middle) {
			kept = middle
		} else {
			ruledOut = middle
		}
	}
	return ruledOut
}

// inwardPath returns the values to try, from far outside the differences to
// their center. They lie closest where the differences do, since the capital
// changes fastest there.
func inwardPath(differences []float64, side float64) (path []float64) {
	const stepsInGap = 6
	// These are mirrored for the upper end, so that inward is always upward.
	sorted := slices.Clone(differences)
	floats.Scale(side, sorted)
	slices.Sort(sorted)
	middle := center(sorted)
	spread := sorted[len(sorted)-1] - sorted[0] + 1e-9
	for distance := 10 * spread; distance > spread/1000; distance /= 2 {
		path = append(path, sorted[0]-distance)
	}
	sorted = slices.Compact(sorted)
	for i := 0; i+1 < len(sorted); i++ {
		for step := range stepsInGap {
			path = append(path, sorted[i]+(sorted[i+1]-sorted[i])*float64(step)/stepsInGap)
		}
	}
	// Verdicts rest on 0, so it is never left to the search.
	path = append(path, middle, max(0, path[0]))
	path = slices.DeleteFunc(path, func(value float64) bool { return value > middle })
	slices.Sort(path)
	floats.Scale(side, path)
	return path
}
