package survey

import (
	"math"

	"gonum.org/v1/gonum/interp"

	"github.com/entrobench/entrobench/harness/internal/dataset"
)

// A Reach holds the sizes that one fast coder with a long window gives on long stretches of the data,
// in blocks of ever greater size. It shows what history is worth to coders that are too slow to be tried on so much.
type Reach []ReachPoint

// A ReachPoint is the size in blocks of one size.
type ReachPoint struct{ Block, Bytes float64 }

// Diluted returns the reach of data of which only that share has this one, while the rest gains nothing.
func (r Reach) Diluted(share float64) (all Reach) {
	for _, p := range r {
		all = append(all, ReachPoint{p.Block, share*p.Bytes + (1-share)*r[0].Bytes})
	}
	return all
}

// Gain returns the factor by which a coder's size on whole files lies below that on the pieces. A window of 0 is not known.
func (r Reach) Gain(pieces []dataset.Piece, window int64) float64 {
	const usualWindow = 4 << 20
	if len(r) < 2 {
		return 1
	}
	if window == 0 {
		window = usualWindow
	}
	var blocks, sizes []float64
	for _, p := range r {
		blocks = append(blocks, math.Log(p.Block))
		sizes = append(sizes, math.Log(p.Bytes))
	}
	var curve interp.PiecewiseLinear
	_ = curve.Fit(blocks, sizes) // it never fails
	// Full pieces come first. Within a block, half of it lies behind a byte on average.
	piece := float64(pieces[0].Bytes)
	block := max(piece, 2*float64(window))
	return min(1, math.Exp(curve.Predict(math.Log(block))-curve.Predict(math.Log(piece))))
}

// Corrected takes the size down to that gain, if its own is less. Half of the step is in doubt.
func (s Size) Corrected(gain float64) Size {
	gain = min(1, gain/s.Gain)
	doubt := math.Log(gain) / 2
	bytes := s.Bytes * gain
	return Size{
		Bytes: bytes,
		Gain:  s.Gain * gain,
		Low:   bytes * math.Exp(-math.Hypot(math.Log(s.Low/s.Bytes), doubt)),
		High:  bytes * math.Exp(math.Hypot(math.Log(s.High/s.Bytes), doubt)),
	}
}
