// Package survey estimates a coder's size on all the data from its sizes on pieces of it. It is pure.
//
// The estimate has two errors. Chance decides which pieces are drawn. And a piece from within
// a file lacks the history that the coder would have had there, so it comes out too large.
package survey

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/entrobench/entrobench/harness/internal/dataset"
)

// A Sample is a coder's sizes on the pieces of a subset, in the order of their drawing.
type Sample struct {
	Pieces []dataset.Piece
	Sizes  []float64
	// Halved, if set, holds the sizes when each piece that lacks history is cut in two.
	Halved []float64
	// Of is the size of all the data, and Window that of the coder, or 0.
	Of, Window int64
	// Rate and Inherited are the Rate and the Margin of a results.Subset, or 0.
	Rate, Inherited float64
}

// A Size is what as many bytes as the sample has take on average, with a 95% interval.
type Size struct{ Bytes, Low, High float64 }

// Estimate takes from each piece what one more cut has cost it. That is just what its own cut cost
// if the coder's history is short, or if each doubling of the history gains half as much as the last.
func (s Sample) Estimate() Size {
	var total, correction, furtherGain float64
	sizes := make([]float64, len(s.Sizes))
	for i, size := range s.Sizes {
		if s.Halved != nil {
			cut := s.Halved[i] - size
			size -= cut
			correction += cut
			furtherGain += cut * (slowGain(s.doublings(s.Pieces[i])) - 1)
		}
		sizes[i] = size
		total += size
	}
	total = max(total, 1)
	chance := math.Hypot(s.margin(sizes, total), s.Inherited)
	scaled := total * s.luck()
	return Size{
		Bytes: scaled,
		Low:   scaled * math.Exp(-math.Hypot(chance, math.Hypot(correction/2, furtherGain)/total)),
		High:  scaled * math.Exp(math.Hypot(chance, correction/2/total)),
	}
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

// slowGain is what a cut costs, in costs of a halving, if each doubling gains nearly as much as the last.
func slowGain(doublings float64) float64 {
	const kept = 0.8
	last := math.Pow(kept, doublings)
	return kept*(1-last)/(1-kept) + last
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
