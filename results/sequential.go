package results

import (
	"math"
	"slices"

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
func capital(differences []float64, value, side float64) (total float64) {
	var growth [len(bets)]float64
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
			growth[i] += math.Log1p(bet.stake * payoff)
		}
	}
	for i, bet := range bets {
		total += bet.capital * math.Exp(growth[i])
	}
	return total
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
func intervalEnd(differences []float64, side, alpha float64) float64 {
	kept := center(differences)
	if side*kept > 0 && capital(differences, 0, side) < 1/alpha {
		kept = 0 // the value that verdicts rest on is not left to the search
	}
	ruledOut := kept - side*10*(max(kept, slices.Max(differences))-min(kept, slices.Min(differences))+1e-9)
	for range 30 {
		if middle := (kept + ruledOut) / 2; capital(differences, middle, side) >= 1/alpha {
			ruledOut = middle
		} else {
			kept = middle
		}
	}
	return ruledOut
}
