// Package survey estimates a coder's size on all the data from its sizes on pieces of it. It is pure.
//
// The estimate has two errors. Chance decides which pieces are drawn. And a piece from within
// a file lacks the history that the coder would have had there, so it comes out too large.
package survey

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/entrobench/entrobench/harness/internal/dataset"
)

// A Sample is a coder's sizes on the pieces of a subset, in the order of their drawing.
type Sample struct {
	Pieces []dataset.Piece
	Sizes  []float64
	// Halved, if set, holds the sizes when each piece that lacks history is cut in two.
	Halved []float64
	Decay  float64
	// GuessFar allows for distant repeats by what is usual, where no Reach has measured them.
	GuessFar bool
	// Cut says that the coder would get the files whole, and not these pieces of them.
	Cut bool
	// Of is the size of all the data, and Window that of the coder, or 0.
	Of, Window int64
	// Rate and Inherited are the Rate and the Margin of a results.Subset, or 0.
	Rate, Inherited float64
}

// A Size is what as many bytes as the sample has take on average, with a 95% interval.
type Size struct {
	Bytes, Low, High float64
	// Gain is the factor by which it was corrected for the cuts.
	Gain float64
}

// Estimate takes from each piece what its cut has cost it, as judged by the cost of one more.
func (s Sample) Estimate() Size {
	var total, correction, furtherGain, blind float64
	sizes := make([]float64, len(s.Sizes))
	for i, size := range s.Sizes {
		p := s.Pieces[i]
		if s.Halved != nil {
			halving, doublings := s.Halved[i]-size, s.doublings(p)
			cut := min(halving*cutCost(s.Decay, doublings), size/2)
			far := s.farRepeats(p) * size
			size -= cut + far
			correction += cut + far
			furtherGain += halving*cutCost(slowDecay, doublings) - cut + far
		}
		if s.Cut && p.Bytes < p.Of {
			blind += size * sizeDoubt(p)
		}
		sizes[i] = size
		total += size
	}
	total = max(total, 1)
	above := floats.Norm([]float64{s.margin(sizes, total), s.Inherited, correction / 2 / total, blind / total}, 2)
	scaled := total * s.luck()
	return Size{
		Bytes: scaled,
		Low:   scaled * math.Exp(-math.Hypot(above, furtherGain/total)),
		High:  scaled * math.Exp(above),
		Gain:  total / max(floats.Sum(s.Sizes), 1),
	}
}

// farRepeats is the share that a piece usually gains from repeats further back than its own length, which no halving shows.
func (s Sample) farRepeats(p dataset.Piece) float64 {
	const perDoubling, mostDoublings = 0.009, 5
	if !s.GuessFar || s.Window == 0 {
		return 0
	}
	return perDoubling * min(s.doublings(p), mostDoublings)
}

// sizeDoubt is what no cut can show: a coder may choose its method by the size of its input, as libzstd does.
func sizeDoubt(p dataset.Piece) float64 {
	switch {
	case p.Bytes < 256<<10:
		return 0.05
	case p.Bytes == 256<<10:
		return 0.03
	}
	return 0.01
}

// expected is in proportion to what a piece should take: its size under the fast coder where that is known.
func (s Sample) expected(p dataset.Piece) float64 { return float64(p.Bytes) * cmp.Or(p.Rate, 1) }

// luck is how much harder the larger sample is than these pieces of it.
func (s Sample) luck() float64 {
	var bytes, expected float64
	for _, p := range s.Pieces {
		bytes += float64(p.Bytes)
		expected += s.expected(p)
	}
	return cmp.Or(s.Rate, 1) * bytes / expected
}

// doublings says how often a piece's size doubles before it has all the history that the coder can use.
func (s Sample) doublings(p dataset.Piece) float64 {
	history := p.Of
	if s.Window > 0 {
		history = min(history, s.Window)
	}
	return max(0, math.Log2(float64(history)/float64(p.Bytes)))
}

// Each doubling of a coder's history gains this share of what the last one did.
const (
	// QuickDecay fits fast coders, which cannot keep track of all of their window.
	QuickDecay = 0.5
	// StrongDecay fits those that can, and slowDecay is about the most.
	StrongDecay, slowDecay = 0.7, 0.85
)

// cutCost is what a cut costs, in costs of a halving. Beyond the window, a doubling only halves the number of cuts.
func cutCost(decay, doublings float64) float64 {
	last := math.Pow(decay, doublings)
	return decay*(1-last)/(1-decay) + last
}

// MissesFarRepeats reports whether the coder says that it looks much further back than the pieces can show.
func (s Sample) MissesFarRepeats() bool {
	const farDoublings = 5.5
	return s.Window > 0 && s.doublings(s.Pieces[0]) > farDoublings
}

// margin is the relative error of chance. One piece is drawn from each share of a list that has
// like ones together, so the differences between neighbours measure it.
func (s Sample) margin(sizes []float64, total float64) float64 {
	const unknown = 2 // a factor of 7, for a lone piece
	var bytes, squaredBytes, expected float64
	for _, p := range s.Pieces {
		expected += s.expected(p)
		bytes += float64(p.Bytes)
		squaredBytes += float64(p.Bytes) * float64(p.Bytes)
	}
	n := float64(len(sizes))
	if n < 2 {
		return unknown
	}
	excess := func(i int) float64 { return sizes[i] - total*s.expected(s.Pieces[i])/expected }
	var squares float64
	for i := 1; i < len(sizes); i++ {
		squares += math.Pow(excess(i)-excess(i-1), 2)
	}
	undrawn := max(0, 1-bytes/float64(s.Of))
	variance := undrawn * squares / 2 * n / (n - 1)
	// Short pieces add little to what is known of the spread.
	freedom := max(1, (bytes*bytes/squaredBytes-1)*2/3)
	return min(unknown, distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975)*math.Sqrt(variance)/total)
}
