// Package explain works a small input through a code step by step, in exact
// fractions, for people who are checking a coder of their own.
package explain

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/entrobench/entrobench/plugins/internal/count"
	"github.com/entrobench/entrobench/sdk/prefix"
	"github.com/entrobench/entrobench/sdk/spec"
)

// MaxInput is the most bytes that a code table is made for. Intervals take maxSteps.
const MaxInput, maxSteps = 1 << 20, 64

// Codes lists what can be explained.
var Codes = []string{"huffman", "shannon", "fixed", "arith"}

// A Table is ready to print.
type Table struct {
	Header []string
	Rows   [][]string
	Notes  []string
}

// A source has a weight for each byte.
type source struct {
	weights [256]uint64
	total   uint64
	// order is that of the given weights, or else of the bytes' values.
	order []byte
}

// Explain takes weights such as a=0.7, or else the input's own counts.
func Explain(code string, data []byte, weights []string) (t Table, _ error) {
	if len(data) == 0 || len(data) > MaxInput || code == "arith" && len(data) > maxSteps {
		return t, fmt.Errorf("the input must have from 1 to %d bytes, and for intervals at most %d", MaxInput, maxSteps)
	}
	s := source{weights: count.Bytes(data)}
	if len(weights) > 0 {
		s.weights = [256]uint64{}
	}
	for _, item := range weights {
		x, err := strconv.ParseFloat(item[min(2, len(item)):], 64)
		if err != nil || item[1] != '=' || s.weights[item[0]] > 0 || !(x >= 1e-9 && x <= 1e4) {
			return t, fmt.Errorf("the weight %q is not one new byte, =, and a number from 1e-9 to 10000", item)
		}
		s.weights[item[0]], s.order = uint64(math.Round(x*1e9)), append(s.order, item[0])
	}
	if slices.ContainsFunc(data, func(b byte) bool { return s.weights[b] == 0 }) {
		return t, errors.New("a byte of the input has no weight")
	}
	for b, w := range s.weights {
		if s.total += w; len(weights) == 0 {
			s.order = append(s.order, byte(b))
		}
	}
	switch code {
	case "huffman":
		return s.words(data, prefix.Huffman(s.weights[:], prefix.MaxLength)), nil
	case "shannon":
		return s.words(data, prefix.Shannon(s.weights[:])), nil
	case "fixed":
		return s.words(data, prefix.Fixed(s.weights[:])), nil
	case "arith":
		return s.intervals(data), nil
	}
	return t, spec.Unknown("code", code, Codes)
}

func name(b byte) string {
	if b > ' ' && b < 127 {
		return string(rune(b))
	}
	return fmt.Sprintf("0x%02X", b)
}

func (s *source) share(weight uint64) *big.Rat { return big.NewRat(int64(weight), int64(s.total)) }

func (s *source) words(data []byte, lengths []uint8) Table {
	var code prefix.Code
	code.Set(lengths)
	t, kraft := Table{Header: []string{"byte", "p", "−log₂ p", "length", "word"}}, new(big.Rat)
	var words [256]string
	var entropy, mean float64
	for _, b := range code.Sorted {
		p, _ := s.share(s.weights[b]).Float64()
		words[b] = fmt.Sprintf("%064b", code.Words[b])[:lengths[b]]
		t.Rows = append(t.Rows, []string{name(byte(b)), fmt.Sprintf("%.4f", p), fmt.Sprintf("%.4f", math.Log2(1/p)), fmt.Sprint(lengths[b]), words[b]})
		entropy, mean = entropy+p*math.Log2(1/p), mean+p*float64(lengths[b])
		kraft.Add(kraft, big.NewRat(1, 1<<lengths[b]))
	}
	var message []string
	bits := 0
	for _, b := range data {
		message, bits = append(message, words[b]), bits+len(words[b])
	}
	t.Notes = []string{
		"Kraft sum: " + kraft.RatString(), fmt.Sprintf("entropy %.4f, mean length %.4f bits", entropy, mean),
		fmt.Sprintf("the input takes %d bits, without the table", bits),
	}
	if len(data) <= maxSteps {
		t.Notes = append(t.Notes, strings.Join(message, " "))
	}
	return t
}

func (s *source) intervals(data []byte) Table {
	t := Table{Header: []string{"byte", "from", "up to", "bits"}}
	low, width, high, bits := new(big.Rat), big.NewRat(1, 1), new(big.Rat), 0.0
	for _, b := range data {
		var below uint64
		for _, other := range s.order[:slices.Index(s.order, b)] {
			below += s.weights[other]
		}
		low.Add(low, new(big.Rat).Mul(width, s.share(below)))
		high.Add(low, width.Mul(width, s.share(s.weights[b])))
		bits += math.Log2(float64(s.total) / float64(s.weights[b]))
		decimal := func(x *big.Rat) string {
			return strings.TrimSuffix(strings.TrimRight(x.FloatString(int(bits*math.Log10(2))+5), "0"), ".")
		}
		t.Rows = append(t.Rows, []string{name(b), decimal(low), decimal(high), fmt.Sprintf("%.2f", bits)})
	}
	// The fewest binary digits that stay within the interval whatever follows them.
	for digits := 1; ; digits++ {
		scale := new(big.Int).Lsh(big.NewInt(1), uint(digits))
		first := new(big.Int).Mul(low.Num(), scale)
		first.Neg(first.Div(first.Neg(first), low.Denom()))
		if new(big.Rat).SetFrac(new(big.Int).Add(first, big.NewInt(1)), scale).Cmp(high) <= 0 {
			t.Notes = []string{fmt.Sprintf("shortest code word, of %d bits: %0[1]*b", digits, first)}
			return t
		}
	}
}
