package show

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/entrobench/entrobench/results"
)

// optional formats a figure, or gives "" if there is none.
func optional(format string, x *float64) string {
	if x == nil {
		return ""
	}
	return fmt.Sprintf(format, *x)
}

// significant keeps three digits, and all that stand before the point.
func significant(x float64) string {
	if x == 0 {
		return "0"
	}
	decimals := 2 - int(math.Floor(math.Log10(math.Abs(x))))
	return strconv.FormatFloat(x, 'f', max(0, decimals), 64)
}

func percent(x *float64) string {
	if x == nil {
		return ""
	}
	if *x != 0 && math.Abs(*x) < 5e-5 {
		decimals := -int(math.Floor(math.Log10(math.Abs(100 * *x))))
		return fmt.Sprintf("%+.*f%%", decimals, 100**x)
	}
	return fmt.Sprintf("%+.2f%%", 100**x)
}

// speed gives MB/s with its interval.
func speed(s *results.Speed) string {
	switch {
	case s == nil:
		return ""
	case s.Few:
		return significant(s.Typical()) + "   ±?"
	}
	return fmt.Sprintf("%s %4s", significant(s.Typical()), interval(sides(s)))
}

// interval takes shares, and gives one figure unless they are far apart.
func interval(below, above float64) string {
	const lopsided, leastGap = 1.5, 0.03
	narrower, wider := min(below, above), max(below, above)
	if wider > lopsided*narrower && wider-narrower > leastGap {
		return fmt.Sprintf("-%.0f+%.0f%%", math.Ceil(100*below), math.Ceil(100*above))
	}
	return fmt.Sprintf("±%.0f%%", math.Ceil(100*wider))
}

// sides returns how far a speed's interval reaches, as shares of the speed.
func sides(s *results.Speed) (below, above float64) {
	lo, hi := s.Interval()
	return 1 - lo/s.Typical(), hi/s.Typical() - 1
}

func bestSpeed(s *results.Speed) string {
	if s == nil {
		return ""
	}
	return significant(s.Best())
}

func memory(bytes *float64) string {
	if bytes == nil {
		return ""
	}
	return fmt.Sprintf("%.1f", *bytes/1e6)
}

// namedValues lists an estimator's own figures.
func namedValues(values map[string]float64) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		parts = append(parts, name+"="+humanize.Ftoa(fourDecimals(values[name])))
	}
	return strings.Join(parts, " ")
}

func fourDecimals(x float64) float64 { return math.Round(x*1e4) / 1e4 }
