package plugins

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// These follow the definitions word for word, however slowly.

func plainMatch(x string, overlap bool) (rate, longest float64) {
	for i := 1; i < len(x); i++ {
		best := 0
		for j := range i {
			n := 0
			for i+n < len(x) && x[j+n] == x[i+n] && (overlap || j+n < i) {
				n++
			}
			best = max(best, n)
		}
		rate, longest = rate+math.Log2(float64(i+1))/float64(1+best)/float64(len(x)-1), max(longest, float64(best))
	}
	return rate, longest
}

func plainMix(x string) float64 {
	distinct := map[rune]bool{}
	for _, c := range x {
		distinct[c] = true
	}
	d, sum, rest := float64(len(distinct)), 0.0, 1.0
	for k := range len(x) {
		p, seen, followed := math.Pow(d, -float64(k)), map[string]float64{}, map[string]float64{}
		for i := k; i < len(x); i++ {
			p *= (seen[x[i-k:i+1]] + 1) / (followed[x[i-k:i]] + d)
			seen[x[i-k:i+1]]++
			followed[x[i-k:i]]++
		}
		weight := 6 / (math.Pi * math.Pi * float64((k+2)*(k+2)))
		sum, rest = sum+weight*p, rest-weight
	}
	return -math.Log2(sum+rest*math.Pow(d, -float64(len(x)))) / float64(len(x))
}

// plainEntropy is that of the windows of k symbols at every step, short of the last few symbols.
func plainEntropy(x string, k, step, short int) (h float64) {
	counts, n := map[string]float64{}, 0.0
	for i := 0; i+k+short <= len(x); i += step {
		counts[x[i:i+k]]++
		n++
	}
	for _, c := range counts {
		h -= c / n * math.Log2(c/n)
	}
	return h
}

func TestFastEstimatorsAgreeWithPlainOnes(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 400 {
		// Few letters and copied stretches make for deep, overlapping repeats.
		x, letters := "", 1+r.IntN(4)
		for n := 6 + r.IntN(120); len(x) < n; {
			if x += string(rune('a' + r.IntN(letters))); r.IntN(8) == 0 {
				x += strings.Repeat(x[len(x)-1-r.IntN(min(len(x), 12)):], r.IntN(4))
			}
		}
		overlapping, longest := plainMatch(x, true)
		apart, _ := plainMatch(x, false)
		for text, want := range map[string]float64{
			"match": overlapping, "match:overlap=false": apart, "repeat": longest, "ppm-mix": plainMix(x),
			"entropy:order=5": plainEntropy(x, 6, 1, 0) - plainEntropy(x, 5, 1, 1), "block:k=3": plainEntropy(x, 3, 3, 0) / 3,
		} {
			for _, kind := range []string{"byte", "char"} {
				near(t, fmt.Sprintf("%s of %s", text, x), figure(estimate(t, text, kind, x)), want, 1e-9)
			}
		}
	}
}
