package show

import (
	"fmt"
	"math"
	"strconv"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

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

func plural(n int, noun string) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, noun, "")
}

func when(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}

const spawnsNote = "† starts a program for each call, and its times include that"

// label marks a plugin whose times are not those of a call in a running process.
func label(p *results.Plugin) string { return p.Label + when(p.Spawns, " †") }
