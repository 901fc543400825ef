package results

import (
	"math"
	"slices"

	"golang.org/x/perf/benchmath"
)

const (
	// minSamples is the fewest that give a median a 95% interval.
	minSamples = 6
	// minTurns is the fewest whose spread says anything.
	minTurns = 3
	// fewDrift stands for that spread, so that marks and advice do not rest on a call or two.
	fewDrift = 0.1
)

// A Speed sums up the times of one direction, for one file or several.
type Speed struct {
	Bytes int64
	// Nanos is the time of the mean call. FastNanos and SlowNanos say how far it
	// may move from this run to the next, relative to other coders.
	Nanos, FastNanos, SlowNanos float64
	BestNanos                   float64
	// Few says that there were too few calls to measure the interval, so that it is only a guess.
	Few bool
}

// Speed returns nil if the cell was not timed in that direction.
func (c *Cell) Speed(d Direction) *Speed { return totalSpeed([]*Cell{c}, d) }

// A sum adds up the times of files, in nanoseconds.
type sum struct {
	Speed
	// The squares are of errors that are independent from file to file, on each side.
	fastSquares, slowSquares float64
	// drift and slowdown are errors that all files have in common.
	drift, slowdown float64
	turns           int
}

// totalSpeed is nil unless every file that has bytes was timed.
func totalSpeed(cells []*Cell, d Direction) *Speed {
	var s sum
	// The files of one rotation have the same luck, so they make one term.
	var order []*Series
	parts := map[*Series][]Timing{}
	for _, c := range cells {
		t := c.Timings[d]
		switch {
		case t.Series != nil:
			if parts[t.Series] == nil {
				order = append(order, t.Series)
			}
			parts[t.Series] = append(parts[t.Series], t)
		case len(c.Samples(d)) > 0:
			s.addSamples(c.Samples(d))
		case c.File.Bytes > 0:
			return nil
		}
		s.Bytes += c.File.Bytes
	}
	for _, series := range order {
		s.addSeries(series, parts[series])
	}
	if s.Bytes == 0 {
		return nil
	}
	if len(order) > 0 && s.turns < minTurns {
		s.Few = true
		s.drift += fewDrift * s.Nanos
	}
	s.drift = math.Hypot(s.drift, cells[0].samplingMargin()*s.Nanos)
	s.FastNanos = s.Nanos / (1 + (math.Sqrt(s.fastSquares+s.drift*s.drift)+s.slowdown)/s.Nanos)
	s.SlowNanos = s.Nanos + math.Sqrt(s.slowSquares+s.drift*s.drift)
	return &s.Speed
}

func (s *sum) addSeries(series *Series, parts []Timing) {
	var nanos float64
	for _, t := range parts {
		nanos += t.Nanos
		s.BestNanos += t.Best
	}
	margin := series.Margin
	if len(parts) == 1 {
		margin = parts[0].Margin
	}
	s.Nanos += nanos
	s.fastSquares += square(margin * nanos)
	s.slowSquares += square(margin * nanos)
	s.drift += series.Drift * nanos
	s.slowdown += series.Slowdown * nanos
	s.turns += series.Turns
}

// addSamples takes the median over processes, with its 95% interval or else the samples' range.
func (s *sum) addSamples(samples []Sample) {
	means := meanNanos(samples)
	summary := benchmath.AssumeNothing.Summary(means, 0.95)
	nanos := summary.Center
	fast := max(summary.Lo, means.Values[0])
	slow := min(summary.Hi, slices.Max(means.Values))
	s.Nanos += nanos
	s.BestNanos += slices.Min(valuesOf(samples, BestTime))
	s.fastSquares += square(nanos * (nanos/fast - 1))
	s.slowSquares += square(slow - nanos)
	s.Few = s.Few || len(samples) < minSamples
}

func square(x float64) float64 { return x * x }

func meanNanos(samples []Sample) *benchmath.Sample {
	return benchmath.NewSample(valuesOf(samples, MeanTime), &benchmath.DefaultThresholds)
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
