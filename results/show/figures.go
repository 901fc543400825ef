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
		return fmt.Sprintf("%+.1g%%", 100**x)
	}
	return fmt.Sprintf("%+.2f%%", 100**x)
}

// speed gives MB/s and the wider side of its interval.
func speed(s *results.Speed) string {
	if s == nil {
		return ""
	}
	spread := "?"
	if !s.Few {
		lo, hi := s.Interval()
		spread = fmt.Sprintf("%.0f%%", math.Ceil(100*max(hi/s.Typical()-1, 1-lo/s.Typical())))
	}
	return fmt.Sprintf("%s %4s", significant(s.Typical()), "±"+spread)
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
