// Package search decides which settings deserve more of a pick's time, from rough figures. It is pure.
package search

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/entrobench/entrobench/results"
)

// Doubt is the standard deviation of rough figures, as a share of them.
type Doubt struct{ Size, Speed float64 }

// Without needs, the fast and the balanced choice must encode at these shares of the highest speed.
const fastShare, balancedShare = 1.0 / 3, 1.0 / 12

// Goals returns the user's needs as the one goal, or a fast, a balanced and a small one if there are none.
func Goals(needs results.Needs, all []results.Profile) []results.Goal {
	if needs != (results.Needs{}) {
		return []results.Goal{{Needs: needs}}
	}
	// A setting that hardly compresses is no yardstick, however fast it is.
	smallest := slices.MinFunc(all, func(a, b results.Profile) int { return cmp.Compare(a.Size, b.Size) })
	fastest := smallest.Encode
	for _, p := range all {
		if 1-p.Size >= (1-smallest.Size)/2 {
			fastest = max(fastest, p.Encode)
		}
	}
	floor := func(share float64) results.Needs {
		speed := share * fastest
		unit := math.Pow(10, math.Floor(math.Log10(speed)))
		return results.Needs{MinEncode: unit * math.Round(speed/unit)}
	}
	return []results.Goal{
		{Name: results.Fast, Needs: floor(fastShare)},
		{Name: results.Balanced, Needs: floor(balancedShare)},
		{Name: results.Small},
	}
}

// Hopeless reports whether no setting that is slower to encode than this one can win, however small its output.
func Hopeless(needs results.Needs, p results.Profile, all []results.Profile) bool {
	const luck = 2
	ideal := results.Profile{Encode: luck * p.Encode, Decode: math.Inf(1), Cores: p.Cores}
	if !needs.MetBy(ideal) {
		return true
	}
	winner := best(needs, all)
	return winner >= 0 && needs.Cost(ideal) > needs.Cost(all[winner])
}

// FarTooSlow reports whether no filter or window could bring a setting up to the floor for encoding.
func FarTooSlow(needs results.Needs, p results.Profile) bool { return 4*p.Encode < needs.MinEncode }

// Outdone reports whether a setting is so much worse than its sibling, the same level with other filters
// or another dictionary, that the levels above need no trial. Fast levels cost little, and say little of slow ones.
func Outdone(needs results.Needs, p, sibling results.Profile) bool {
	const slow, smaller, slower = 60, 0.97, 0.75
	keepsUp := sibling.Decode > slower*p.Decode || needs.MinDecode < slower*sibling.Decode
	return p.Encode < slow && sibling.Size < smaller*p.Size && sibling.Encode > slower*p.Encode && keepsUp
}

// best returns the index of the cheapest that meets the needs, or -1.
func best(needs results.Needs, all []results.Profile) int {
	winner := -1
	for i, p := range all {
		if needs.MetBy(p) && (winner < 0 || needs.Cost(p) < needs.Cost(all[winner])) {
			winner = i
		}
	}
	return winner
}

// Contenders returns the indexes of up to most settings that may be the best, and of a safe one.
//
// It draws the true figures many times, by the doubt, and counts each setting's wins. If there are few winners,
// it adds those that come next, to serve as runners-up or to show how far off the needs are.
func Contenders(needs results.Needs, all []results.Profile, doubt Doubt, most int) []int {
	const draws, fewestWins, fewest = 500, 5, 3
	const perDoubling = 0.006
	chance, wins := rand.New(rand.NewPCG(1, 2)), make([]int, len(all))
	for range draws {
		// A sample that is easier than the data flatters all settings at once.
		ease := chance.NormFloat64()
		drawn := slices.Clone(all)
		for i := range drawn {
			drawn[i].Size *= math.Exp(math.Hypot(doubt.Size, perDoubling*drawn[i].Doublings) * chance.NormFloat64())
			drawn[i].Encode *= math.Exp(doubt.Speed * (ease + chance.NormFloat64()) / math.Sqrt2)
			drawn[i].Decode *= math.Exp(doubt.Speed * (ease + chance.NormFloat64()) / math.Sqrt2)
		}
		if winner := best(needs, drawn); winner >= 0 {
			wins[winner]++
		}
	}
	order := make([]int, len(all))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(
			wins[b]-wins[a],
			cmp.Compare(shortfall(needs, all[a]), shortfall(needs, all[b])),
			cmp.Compare(needs.Cost(all[a]), needs.Cost(all[b])),
		)
	})
	var chosen []int
	slowest := all[order[0]].Encode
	for _, i := range order {
		mayWin := wins[i] >= fewestWins
		// One that is there only to be seen must not take the others' time.
		if len(chosen) < most && (mayWin || len(chosen) < fewest && all[i].Encode > slowest/2) {
			chosen = append(chosen, i)
		}
		if mayWin {
			slowest = min(slowest, all[i].Encode)
		}
	}
	if safe := best(stricter(needs, math.Exp(2.5*doubt.Speed)), all); safe >= 0 && !slices.Contains(chosen, safe) {
		chosen = append(chosen, safe)
	}
	return chosen
}

func stricter(needs results.Needs, factor float64) results.Needs {
	needs.MinEncode *= factor
	needs.MinDecode *= factor
	return needs
}

// shortfall is the factor by which a setting misses the need that it is furthest from, or 1.
func shortfall(needs results.Needs, p results.Profile) float64 {
	factor := max(1, needs.MinEncode/p.Encode, needs.MinDecode/p.Decode)
	if needs.MaxMemory > 0 {
		factor = max(factor, p.Memory/needs.MaxMemory)
	}
	return factor
}
