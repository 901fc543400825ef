package cm

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/entrobench/entrobench/sdk/model"
)

func skewed(r *rand.Rand, n, alphabet int) []int32 {
	symbols := make([]int32, n)
	for i := range symbols {
		symbols[i] = int32(r.IntN(1 + r.IntN(1+r.IntN(alphabet))))
	}
	return symbols
}

// As an estimator's figure is a bound only if the model could decode, every alphabet must.
func TestEveryAlphabetRoundTrips(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, alphabet := range []int{1, 2, 3, 15, 16, 17, 31, 32, 255, 256, 257, 5000, 70_000} {
		fresh := func(s model.Shape) (model.Model, error) { return newCM(s, maxContexts, 1<<20), nil }
		want := skewed(r, 3000, alphabet)
		want = append(want, want...)
		stream, _ := model.Encode(nil, want, alphabet, fresh)
		if got, err := model.Decode[int32](nil, stream, alphabet, fresh); !slices.Equal(got, want) {
			t.Errorf("%d symbols: %v", alphabet, err)
		}
	}
}

func TestCommonSymbolsTakeOneStep(t *testing.T) {
	var sample []uint32
	for range 1000 {
		sample = append(sample, 'e', ' ', 't')
	}
	tree := newTree(256, sample)
	for symbol, d := range tree.digits {
		if common := slices.Contains(sample, uint32(symbol)); d.more() == common {
			t.Errorf("symbol %d has digits %x", symbol, d)
		}
	}
}

func TestWithoutASampleDigitsAreNibbles(t *testing.T) {
	tree := newTree(256, nil)
	for symbol, d := range tree.digits {
		if first := tree.digits[symbol&0xf0].first(); d.first() != first || d.rest() != digits(16|symbol&15) {
			t.Errorf("symbol %#x has digits %x", symbol, d)
		}
	}
}
