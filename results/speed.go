package results

import (
	"slices"

	"golang.org/x/perf/benchmath"
)

// minSamples is the fewest that give a median a 95% interval.
const minSamples = 6

// A Speed sums up the samples of one direction, for one file or several.
type Speed struct {
	Bytes int64
	// Nanos is the median over processes of the mean call, and lies between
	// FastNanos and SlowNanos with 95% confidence.
	Nanos, FastNanos, SlowNanos float64
	BestNanos                   float64
	// Few says that there were too few samples for that confidence, so that the
	// interval is only their range.
	Few bool
}

// NewSpeed returns nil if there are no samples.
func NewSpeed(samples []Sample, bytes int64) *Speed {
	if len(samples) == 0 {
		return nil
	}
	means := meanNanos(samples)
	summary := benchmath.AssumeNothing.Summary(means, 0.95)
	return &Speed{
		Bytes:     bytes,
		Nanos:     summary.Center,
		BestNanos: slices.Min(valuesOf(samples, BestTime)),
		Few:       len(samples) < minSamples,
		FastNanos: max(summary.Lo, means.Values[0]),
		SlowNanos: min(summary.Hi, slices.Max(means.Values)),
	}
}

func meanNanos(samples []Sample) *benchmath.Sample {
	return benchmath.NewSample(valuesOf(samples, MeanTime), &benchmath.DefaultThresholds)
}

// add sums times, and so the ends of intervals, which errs on the wide side.
func (s *Speed) add(o *Speed) {
	s.Bytes += o.Bytes
	s.Nanos += o.Nanos
	s.FastNanos += o.FastNanos
	s.SlowNanos += o.SlowNanos
	s.BestNanos += o.BestNanos
	s.Few = s.Few || o.Few
}

// Typical is the headline speed in MB/s.
func (s *Speed) Typical() float64 { return megabytesPerSecond(s.Bytes, s.Nanos) }

// Best is the speed of the fastest call in MB/s.
func (s *Speed) Best() float64 { return megabytesPerSecond(s.Bytes, s.BestNanos) }

// Interval returns the ends of the interval around Typical.
func (s *Speed) Interval() (lo, hi float64) {
	return megabytesPerSecond(s.Bytes, s.SlowNanos), megabytesPerSecond(s.Bytes, s.FastNanos)
}

func megabytesPerSecond(bytes int64, nanos float64) float64 { return 1e3 * float64(bytes) / nanos }

// PeakBytes is the larger of the encoder's and the decoder's peak memory, or nil.
func (c *Cell) PeakBytes() *float64 {
	return larger(Median(c.Encode, PeakMemory), Median(c.Decode, PeakMemory))
}

func larger(a, b *float64) *float64 {
	if a == nil || b != nil && *b > *a {
		return b
	}
	return a
}
