package generate

import (
	"bufio"
	"math"
	"strings"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/spec"
)

var zipf = Generator{
	Name: "zipf",
	Doc:  "independent words with Zipf's law, each followed by a space",
	Params: []spec.Param{
		sdk.Int("words", 2000, 2, 1<<20, "size of the vocabulary"),
		sdk.Float("s", 1, 0, 4, "the word of rank r has weight 1/r^s"),
	},
	source: func(v spec.Values, r *random) (source, error) {
		return func(w *bufio.Writer, size int64) Truth {
			weights, s := make([]uint64, v.Int("words")), v.Float("s")
			for i := range weights {
				weights[i] = uint64(weightScale / power(float64(i+1), s))
			}
			return vocabulary{newDistribution(weights), spell(r, len(weights))}.write(r, w, size)
		}, nil
	},
}

type vocabulary struct {
	*distribution
	words []string
}

// spell makes distinct words. Commoner ones tend to be shorter, as in a language.
func spell(r *random, n int) []string {
	words, taken := make([]string, 0, n), map[string]bool{}
	for len(words) < n {
		length := 1 + r.below(4)
		for rank := len(words); rank > 0; rank /= 8 {
			length++
		}
		word := make([]byte, length, length+1)
		for i := range word {
			word[i] = 'a' + byte(r.below(26))
		}
		if text := string(append(word, ' ')); !taken[text] {
			words, taken[text] = append(words, text), true
		}
	}
	return words
}

func (v vocabulary) write(r *random, w *bufio.Writer, size int64) Truth {
	var meanLength float64
	for i, word := range v.words {
		meanLength += v.probability(i) * float64(len(word))
	}
	truth := Truth{Rates: byteRates(v.entropy()/meanLength, true)}
	truth.Rates["word"], truth.Rates["token"] = v.entropy(), v.entropy()
	for size > 0 {
		i := v.draw(r)
		word, cost := v.words[i], v.bits[i]
		if int64(len(word)) > size {
			word = word[:size]
			cost = v.prefixCost(word)
		}
		if _, err := w.WriteString(word); err != nil {
			break
		}
		truth.Bits += cost
		size -= int64(len(word))
	}
	return truth
}

// prefixCost is the cost of a last word that was cut short.
func (v vocabulary) prefixCost(prefix string) float64 {
	var p float64
	for i, word := range v.words {
		if strings.HasPrefix(word, prefix) {
			p += v.probability(i)
		}
	}
	return -math.Log2(p)
}
