package survey

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/entrobench/entrobench/harness/internal/dataset"
)

func TestIntervalsCoverTheTruth(t *testing.T) {
	const trials, piece, cutCost, meanRate = 1000, 1000, 40, 0.5
	chance, covered, sum := rand.New(rand.NewPCG(1, 2)), 0, 0.0
	for range trials {
		s := Sample{Of: 1e9, Window: piece / 4, Decay: QuickDecay}
		for range 100 {
			size := piece*chance.Float64() + cutCost
			s.Pieces = append(s.Pieces, dataset.Piece{Bytes: piece, Offset: 1, Of: 1e9})
			s.Sizes = append(s.Sizes, size)
			s.Halved = append(s.Halved, size+cutCost)
		}
		size, truth := s.Estimate(), 100*piece*meanRate
		sum += size.Bytes / truth
		if size.Low <= truth && truth <= size.High {
			covered++
		}
	}
	if bias := sum/trials - 1; math.Abs(bias) > 0.01 || covered < 930 || covered > 990 {
		t.Errorf("a bias of %.3f, and %d of %d covered", bias, covered, trials)
	}
}

func TestRatesCorrectAnUnluckyDraw(t *testing.T) {
	easy := dataset.Piece{Bytes: 1000, Rate: 0.2}
	s := Sample{Pieces: []dataset.Piece{easy, easy}, Sizes: []float64{100, 100}, Of: 1e9, Rate: 0.6}
	if got := s.Estimate().Bytes; math.Abs(got-600) > 1e-6 {
		t.Error(got)
	}
}

func TestOnlyALongWindowGainsFromFarRepeats(t *testing.T) {
	reach, pieces := Reach{{1 << 18, 100}, {1 << 22, 100}, {1 << 26, 50}}, []dataset.Piece{{Bytes: 1 << 20}}
	for window, want := range map[int64]float64{1 << 16: 1, 1 << 21: 1, 1 << 27: 0.5} {
		if got := reach.Gain(pieces, window); math.Abs(got-want) > 1e-9 {
			t.Errorf("a window of %d gains %v", window, got)
		}
	}
}
