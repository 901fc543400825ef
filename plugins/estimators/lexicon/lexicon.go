// Package lexicon finds the words of an unspaced text: those that make the
// lexicon and the text together shortest.
package lexicon

import (
	"cmp"
	"slices"
	"strings"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/symbols"
)

const (
	// sample is the most symbols that words are learned from. All are then coded.
	sample = 2 << 20
	rounds = 24
)

// Lexicon searches greedily, so its code is real but need not be the shortest.
var Lexicon = sdk.Estimator{
	Name: "lexicon",
	Doc:  "words found in unspaced text by minimum description length (upper bound)",
	Params: []sdk.Param{
		sdk.Int("longest", 8, 2, 64, "most symbols in a word"),
		sdk.Bool("segment", false, "put the text, with spaces between its words, in the details"),
	},
	New: func(p sdk.Params) (sdk.Measure, error) { return measure{p.Int("longest"), p.Bool("segment")}, nil },
}

type measure struct {
	longest int
	segment bool
}

type details struct {
	Words []found `json:"words"`
	Text  string  `json:"text,omitempty"`
}

type found struct {
	Word  string `json:"word"`
	Count int    `json:"count"`
}

func (m measure) Estimate(in *sdk.Input) (sdk.Estimate, error) {
	s, err := in.Symbols()
	if err = cmp.Or(err, in.Needs(2)); err != nil {
		return sdk.Estimate{}, err
	}
	l := learn(s.IDs[:min(in.Len, sample)], len(s.Names), m.longest)
	tokens := l.segment(s.IDs, none)
	l.recount(tokens)
	lexiconBits, textBits := l.bits()

	var d details
	spellings := make([]string, len(l.words))
	for id, w := range l.words {
		if spellings[id] = spell(w.symbols, s.Names, in.Kind); w.count > 0 {
			d.Words = append(d.Words, found{spellings[id], w.count})
		}
	}
	slices.SortStableFunc(d.Words, func(a, b found) int { return b.Count - a.Count })
	if m.segment {
		parts := make([]string, len(tokens))
		for i, id := range tokens {
			parts[i] = spellings[id]
		}
		d.Text = strings.Join(parts, " ")
	}
	return sdk.Estimate{
		BitsPerSymbol: (lexiconBits + textBits) / float64(in.Len), Bound: true, Details: d,
		Values: map[string]float64{"lexicon_bits": lexiconBits, "text_bits": textBits, "words": float64(len(d.Words))},
	}, nil
}

func spell(ids []int32, names []string, kind symbols.Kind) string {
	parts := make([]string, len(ids))
	for i, id := range ids {
		parts[i] = names[id]
	}
	if kind == symbols.Byte || kind == symbols.Bit || kind == symbols.Char {
		return strings.Join(parts, "")
	}
	return strings.Join(parts, "_")
}
