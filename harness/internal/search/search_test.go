package search

import (
	"slices"
	"testing"

	"github.com/entrobench/entrobench/results"
)

// levels is smaller and slower by the index.
var levels = []results.Profile{
	{Size: 0.99, Encode: 9000, Decode: 9000},
	{Size: 0.50, Encode: 900, Decode: 3000},
	{Size: 0.40, Encode: 300, Decode: 1000},
	{Size: 0.36, Encode: 105, Decode: 1000},
	{Size: 0.34, Encode: 90, Decode: 1000},
	{Size: 0.30, Encode: 3, Decode: 1000},
}

func TestContendersLieOnBothSidesOfAFloor(t *testing.T) {
	got := Contenders(results.Needs{MinEncode: 100}, levels, Doubt{Size: 0.01, Speed: 0.1}, 3)
	if slices.Sort(got); !slices.Equal(got, []int{2, 3, 4}) {
		t.Error(got)
	}
}

func TestNeedsOutOfReachGiveTheNearest(t *testing.T) {
	if got := Contenders(results.Needs{MinEncode: 1e6}, levels, Doubt{Speed: 0.2}, 4); !slices.Equal(got, []int{0}) {
		t.Error(got)
	}
}

func TestHopeless(t *testing.T) {
	for needs, want := range map[results.Needs]bool{{MinEncode: 100}: true, {MinEncode: 5}: false, {Link: 100}: true, {Link: 0.1}: false} {
		if got := Hopeless(needs, levels[5], levels); got != want {
			t.Errorf("%+v: %v", needs, got)
		}
	}
}

func TestGoalsPassOverWhatHardlyCompresses(t *testing.T) {
	goals := Goals(results.Needs{}, levels)
	if len(goals) != 3 || goals[0].Needs.MinEncode != 300 || goals[1].Needs.MinEncode != 80 || goals[2].Needs != (results.Needs{}) {
		t.Errorf("%+v", goals)
	}
}
