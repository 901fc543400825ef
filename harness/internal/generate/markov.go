package generate

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/spec"
)

// maxTransitions keeps a chain's table within about 50 MB.
const maxTransitions = 1 << 20

const alphabetDoc = "distinct symbols: letters from a if 26 or fewer, else bytes from 0"

var memoryless = Generator{
	Name: "memoryless",
	Doc:  "independent symbols",
	Params: []spec.Param{
		sdk.Int("alphabet", 16, 2, 256, alphabetDoc),
		sdk.List("p", "", "each symbol's weight, such as [0.5;0.25;0.25], in place of a seeded alphabet"),
	},
	source: func(v spec.Values, r *random) (source, error) {
		if v.Text("p") == "" {
			return chain{randomDistribution(r, v.Int("alphabet"))}.source(r), nil
		}
		d, err := givenDistribution(v.List("p"))
		if err == nil && len(d.ends) > 256 {
			err = errors.New("p lists more than 256 weights")
		}
		return chain{d}.source(r), err
	},
}

var markov = Generator{
	Name: "markov",
	Doc:  "a Markov chain with seeded transitions",
	Params: []spec.Param{
		sdk.Int("order", 1, 0, 19, "symbols of context"),
		sdk.Int("alphabet", 4, 2, 256, alphabetDoc),
	},
	source: func(v spec.Values, r *random) (source, error) {
		alphabet := v.Int("alphabet")
		states := power(float64(alphabet), float64(v.Int("order")))
		if states*float64(alphabet) > maxTransitions {
			return nil, fmt.Errorf("alphabet^(order+1) is over the limit of %d", maxTransitions)
		}
		c := make(chain, int(states))
		for i := range c {
			c[i] = randomDistribution(r, alphabet)
		}
		return c.source(r), nil
	},
}

// givenDistribution reads weights, which need not sum to 1.
func givenDistribution(texts []string) (*distribution, error) {
	shares, err := numbers(texts)
	if err != nil {
		return nil, err
	}
	var sum float64
	for _, x := range shares { // floats.Sum adds in an order that depends on the CPU
		sum += x
	}
	if sum == 0 || slices.Min(shares) < 0 {
		return nil, errors.New("weights must not be negative, or all 0")
	}
	weights := make([]uint64, len(shares))
	for i, x := range shares {
		weights[i] = uint64(math.Round(x / sum * weightScale))
	}
	return newDistribution(weights), nil
}

// A chain holds the next symbol's distribution for each context. A context is
// its symbols as digits, and the first is all zeros.
type chain []*distribution

func (c chain) source(r *random) source {
	return func(w *bufio.Writer, size int64) Truth {
		alphabet := len(c[0].ends)
		first := firstSymbol(alphabet)
		truth := Truth{Rates: byteRates(c.rate(), alphabet <= 128)}
		state := 0
		for range size {
			symbol := c[state].draw(r)
			truth.Bits += c[state].bits[symbol]
			state = (state*alphabet + symbol) % len(c)
			if err := w.WriteByte(first + byte(symbol)); err != nil {
				break
			}
		}
		return truth
	}
}

func firstSymbol(alphabet int) byte {
	if alphabet <= 26 {
		return 'a'
	}
	return 0
}

// rate weighs each context's entropy by its stationary probability.
func (c chain) rate() (h float64) {
	for state, p := range c.stationary() {
		h += p * c[state].entropy()
	}
	return h
}

// stationary iterates the chain until it settles, which it does because no
// transition is very rare.
func (c chain) stationary() []float64 {
	alphabet := len(c[0].ends)
	moves := make([]float64, len(c)*alphabet)
	for i := range moves {
		moves[i] = c[i/alphabet].probability(i % alphabet)
	}
	now, next := make([]float64, len(c)), make([]float64, len(c))
	now[0] = 1
	for change := 1.0; change > 1e-12; now, next = next, now {
		clear(next)
		for i, p := range moves {
			next[i%len(c)] += now[i/alphabet] * p
		}
		change = floats.Distance(now, next, 1)
	}
	return now
}
