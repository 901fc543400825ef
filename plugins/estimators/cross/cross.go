// Package cross measures an input against the symbol frequencies of another.
package cross

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/entrobench/entrobench/plugins/internal/count"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/prefix"
)

// Cross takes its model from a file or from given weights.
var Cross = sdk.Estimator{
	Name: "cross",
	Doc:  "cross-entropy, KL divergence and Huffman length under another distribution (upper bound)",
	Params: []sdk.Param{
		sdk.File("reference", "a file whose frequencies are the model"),
		sdk.List("q", "", "the model as weights: [a=0.7;b=0.3], or [0.7;0.3] for the input's symbols in sorted order"),
	},
	New: func(p sdk.Params) (_ sdk.Measure, err error) {
		m := &measure{named: map[string]float64{}}
		if (p.Text("reference") == "") == (p.Text("q") == "") {
			return nil, errors.New("needs reference= or q=, and not both")
		}
		if p.Text("q") == "" {
			m.reference, err = os.ReadFile(p.Text("reference"))
			return m, err
		}
		return m, m.readWeights(p.List("q"))
	},
}

type measure struct {
	reference []byte
	named     map[string]float64
	inOrder   []float64
}

func (m *measure) readWeights(items []string) error {
	for _, item := range items {
		at := strings.LastIndexByte(item, '=')
		weight, err := strconv.ParseFloat(item[at+1:], 64)
		if err != nil || !(weight > 0 && weight < 1e15) {
			return fmt.Errorf("q: %q has no positive weight", item)
		}
		if at < 0 {
			m.inOrder = append(m.inOrder, weight)
		} else {
			m.named[item[:at]] += weight
		}
	}
	if len(m.inOrder) > 0 && len(m.named) > 0 {
		return errors.New("q: name every symbol or none")
	}
	return nil
}

func frequencies(in *sdk.Input) (map[string]float64, error) {
	s, err := in.Symbols()
	counts := map[string]float64{}
	for id, n := range (count.Classes{IDs: s.IDs, Size: len(s.Names)}).Counts() {
		if n > 0 {
			counts[s.Names[id]] = float64(n)
		}
	}
	return counts, err
}

// model returns a weight for each symbol that the model knows.
func (m *measure) model(in *sdk.Input, names []string) (map[string]float64, error) {
	q := maps.Clone(m.named)
	switch {
	case len(q) > 0:
	case len(m.inOrder) == len(names):
		if in.Table != nil {
			value := func(name string) int64 { cell, _ := in.Table.Cell(name); return cell }
			slices.SortFunc(names, func(a, b string) int { return cmp.Compare(value(a), value(b)) })
		}
		for i, name := range names {
			q[name] = m.inOrder[i]
		}
	case len(m.inOrder) > 0:
		return nil, fmt.Errorf("q has %d weights and the input %d distinct symbols; name them, as in [a=0.7;b=0.3]", len(m.inOrder), len(names))
	default:
		other, err := in.Like(m.reference)
		if err == nil && other.Len == 0 {
			err = errors.New("it has no symbols")
		}
		if err != nil {
			return nil, fmt.Errorf("reference: %w", err)
		}
		return frequencies(other)
	}
	return q, nil
}

func (m *measure) Estimate(in *sdk.Input) (e sdk.Estimate, _ error) {
	p, err := frequencies(in)
	if err != nil {
		return e, err
	}
	q, err := m.model(in, slices.Sorted(maps.Keys(p)))
	if err != nil {
		return e, err
	}
	known, rarest := len(q), slices.Min(slices.Collect(maps.Values(q)))
	for name := range p {
		if q[name] == 0 {
			q[name] = rarest / 2
		}
	}
	if len(q) > known {
		e.Notes = []string{fmt.Sprintf("smoothed: %d symbols that the model lacks each got half the weight of its rarest", len(q)-known)}
	}
	names, total := slices.Sorted(maps.Keys(q)), 0.0
	for _, name := range names {
		total += q[name]
	}
	weights := make([]uint64, len(names))
	for i, name := range names {
		weights[i] = 1 + uint64(math.Ldexp(q[name]/total, 62-bits.Len(uint(len(names)))))
	}
	var entropy, huffman float64
	for i, length := range prefix.Huffman(weights, prefix.MaxLength) {
		if share := p[names[i]] / float64(in.Len); share > 0 {
			entropy -= share * math.Log2(share)
			e.BitsPerSymbol += share * math.Log2(total/q[names[i]])
			huffman += share * float64(length)
		}
	}
	// A model of the input itself would have to be sent too.
	e.Bound, e.Conditional = !bytes.Equal(m.reference, in.Bytes), true
	e.Values = map[string]float64{"entropy": entropy, "kl": max(0, e.BitsPerSymbol-entropy), "huffman": huffman}
	return e, nil
}
