package entropy

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"github.com/entrobench/entrobench/plugins/internal/count"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/symbols"
)

// A profile says how many patterns occurred how often, which is all that an
// entropy depends on.
type profile struct {
	rows     []profileRow
	total    float64 // occurrences
	distinct float64
}

type profileRow struct{ count, patterns float64 }

func newProfile[T int32 | uint64](counts []T) profile {
	const small = 1024
	var patterns [small]int
	var large []profileRow
	for _, n := range counts {
		if n < small {
			patterns[n]++
		} else {
			large = append(large, profileRow{float64(n), 1})
		}
	}
	var p profile
	for n := 1; n < small; n++ {
		if patterns[n] > 0 {
			p.rows = append(p.rows, profileRow{float64(n), float64(patterns[n])})
		}
	}
	p.rows = append(p.rows, large...)
	for _, r := range p.rows {
		p.total += r.count * r.patterns
		p.distinct += r.patterns
	}
	return p
}

// mean averages f over the occurrences.
func (p profile) mean(f func(count float64) float64) float64 {
	var sum float64
	for _, r := range p.rows {
		sum += r.patterns * r.count * f(r.count)
	}
	return sum / p.total
}

// plugIn is the entropy of the observed frequencies, in bits.
func (p profile) plugIn() float64 {
	return p.mean(func(n float64) float64 { return math.Log2(p.total / n) })
}

func (p profile) millerMadow() float64 {
	return p.plugIn() + (p.distinct-1)/(2*p.total*math.Ln2)
}

// grassberger is the estimator of Grassberger (2003), whose G(n) is the same
// for 2m and 2m+1: ψ(m+½) + ln 2.
func (p profile) grassberger() float64 {
	return p.mean(func(n float64) float64 {
		return math.Log(p.total) - mathext.Digamma(math.Floor(n/2)+0.5) - math.Ln2
	}) / math.Ln2
}

// undersampled reports whether there are under 20 occurrences for each pattern
// seen. Past that, the plug-in entropy's first-order bias is under 0.04 bits.
func (p profile) undersampled() bool { return p.total < 20*p.distinct }

// classes returns the input's symbols for counting.
func classes(in *sdk.Input) (count.Classes, error) {
	s, err := in.Symbols()
	return count.Classes{IDs: s.IDs, Size: len(s.Names)}, err
}

// symbolProfile counts bytes and bits in place, for inputs of any size.
func symbolProfile(in *sdk.Input) (profile, error) {
	if in.Kind != symbols.Byte && in.Kind != symbols.Bit {
		x, err := classes(in)
		return newProfile(x.Counts()), err
	}
	if in.Kind == symbols.Byte {
		counts := count.Bytes(in.Bytes)
		return newProfile(counts[:]), nil
	}
	ones := count.Ones(in.Bytes)
	return newProfile([]uint64{uint64(in.Len) - ones, ones}), nil
}
