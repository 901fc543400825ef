package format

import (
	"math"
	"slices"

	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// An interval is a range of values on an axis.
type interval struct {
	Min float64 `json:"min"`
	Max float64 `json:"max"`
}

// dataRange covers a chart's points, their spans and its rules.
func dataRange(c *doc.Chart) (x, y interval) {
	var xs, ys []float64
	for _, s := range c.Series {
		for _, p := range s.Points {
			xs = append(xs, p.X)
			ys = append(ys, p.Y)
			if p.Span != nil {
				xs = append(xs, p.Span[:]...)
			}
		}
	}
	for _, r := range c.Rules {
		if r.Upright {
			xs = append(xs, r.At)
		} else {
			ys = append(ys, r.At)
		}
	}
	return covering(xs), covering(ys)
}

func covering(values []float64) interval {
	if len(values) == 0 {
		return interval{1, 1} // valid on a logarithmic axis too
	}
	return interval{slices.Min(values), slices.Max(values)}
}

// padded adds margins, so that no mark lies on the edge of the plot. Those of a
// linear axis are each the given share of the interval.
func (i interval) padded(a doc.Axis, linearMargin float64) interval {
	switch {
	case a.Names != nil:
		return interval{-0.7, float64(len(a.Names)) - 0.3}
	case a.Log:
		return interval{i.Min / 1.5, i.Max * 1.5}
	}
	margin := max((i.Max-i.Min)*linearMargin, 1e-3)
	return interval{i.Min - margin, i.Max + margin}
}

// share returns how far along the axis a value lies: 0 at Min, and 1 at Max.
func (i interval) share(a doc.Axis, value float64) float64 {
	if a.Log {
		return math.Log(value/i.Min) / math.Log(i.Max/i.Min)
	}
	return (value - i.Min) / (i.Max - i.Min)
}
