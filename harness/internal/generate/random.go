package generate

import (
	"math"
	"math/bits"
	"slices"
)

// random is SplitMix64 (Steele, Lea and Flood 2014).
type random struct {
	state uint64
}

func (r *random) next() uint64 {
	r.state += 0x9e3779b97f4a7c15
	z := (r.state ^ r.state>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// below returns a number under n. Its bias of n/2⁶⁴ is beyond any sample's reach.
func (r *random) below(n uint64) uint64 {
	high, _ := bits.Mul64(r.next(), n)
	return high
}

// weightScale is the weight of probability 1.
const weightScale = 1 << 32

// A distribution draws indices in proportion to integer weights.
type distribution struct {
	ends []uint64  // running sums of the weights
	bits []float64 // −log₂ of each probability
}

func newDistribution(weights []uint64) *distribution {
	d := &distribution{ends: make([]uint64, len(weights)), bits: make([]float64, len(weights))}
	var total uint64
	for i, w := range weights {
		total += w
		d.ends[i] = total
	}
	for i, w := range weights {
		d.bits[i] = math.Log2(float64(total) / float64(w))
	}
	return d
}

// randomDistribution has cubes of uniform numbers for weights, so that one
// outcome can be up to 125 times as likely as another.
func randomDistribution(r *random, n int) *distribution {
	weights := make([]uint64, n)
	for i := range weights {
		u := 64 + r.below(257)
		weights[i] = u * u * u
	}
	return newDistribution(weights)
}

func (d *distribution) draw(r *random) int {
	i, _ := slices.BinarySearch(d.ends, 1+r.below(d.ends[len(d.ends)-1]))
	return i
}

func (d *distribution) probability(i int) float64 { return math.Exp2(-d.bits[i]) }

func (d *distribution) entropy() (h float64) {
	for i, bits := range d.bits {
		if p := d.probability(i); p > 0 {
			h += p * bits
		}
	}
	return h
}

// power is x to the y ≥ 0, from products and square roots. IEEE 754 fixes those
// to the last bit, which it does not do for math.Pow.
func power(x, y float64) float64 {
	result := 1.0
	whole, fraction := math.Modf(y)
	for range int(whole) {
		result *= x
	}
	for ; fraction > 0 && x != 1; fraction -= math.Floor(fraction) {
		x = math.Sqrt(x)
		fraction *= 2
		if fraction >= 1 {
			result *= x
		}
	}
	return result
}
