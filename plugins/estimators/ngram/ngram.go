// Package ngram gives a probability to the exact text from a word-trigram model
// with models of spelling, case and spacing, as Brown and others did in 1992.
package ngram

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/symbols"
)

// Ngram does not learn from the text that it is measured on.
var Ngram = sdk.Estimator{
	Name: "ngram",
	Doc:  "a word-trigram model of the exact text (upper bound)",
	Params: []sdk.Param{
		sdk.File("train", "text to learn from"),
		sdk.Float("holdout", 0.2, 0.01, 0.9, "without train, the share at the input's end that is measured; the rest is learned"),
	},
	New: func(p sdk.Params) (_ sdk.Measure, err error) {
		m := &measure{holdout: p.Float("holdout")}
		if p.Text("train") != "" {
			m.holdout = 0
			m.train, err = os.ReadFile(p.Text("train"))
		}
		return m, err
	},
}

type measure struct {
	train   []byte
	holdout float64
}

// asUTF8 leaves the bytes as they are where they are the symbols.
func asUTF8(data []byte, kind symbols.Kind) (text []byte, err error) {
	if kind == symbols.Byte || kind == symbols.Bit {
		return data, nil
	}
	err = symbols.EachRune(bytes.NewReader(data), func(c rune) { text = utf8.AppendRune(text, c) })
	return text, err
}

func (m *measure) Estimate(in *sdk.Input) (e sdk.Estimate, _ error) {
	if in.Kind == symbols.Number {
		return e, sdk.Skip("is for text, not numbers")
	}
	train, err := asUTF8(m.train, in.Kind)
	if err != nil {
		return e, fmt.Errorf("train: %w", err)
	}
	test, _ := asUTF8(in.Bytes, in.Kind) // it was read for its symbols
	n := int64(in.Len)
	if m.holdout > 0 {
		cut := symbols.Boundary(test, int(float64(len(test))*(1-m.holdout)), symbols.Word)
		train, test = test[:cut], test[cut:]
		if n, _ = symbols.Count(bytes.NewReader(test), in.Kind); n < 20 {
			return e, sdk.Skip("needs at least 20 symbols to hold out, and has %d", n)
		}
		e.Notes = []string{fmt.Sprintf("measured on the last %.0f%% of the input, after learning the rest", 100*m.holdout)}
	}
	l := language{newVocabulary(), newVocabulary(), newVocabulary()}
	l.read(string(train), true)
	words, cases, gaps := l.read(string(test), false)
	e.BitsPerSymbol, e.Bound = (words+cases+gaps)/float64(n), m.holdout > 0 || !bytes.Equal(train, test)
	e.Conditional = true
	e.Values = map[string]float64{"words": words / float64(n), "case": cases / float64(n), "spacing": gaps / float64(n)}
	return e, nil
}

type language struct{ words, cases, gaps *vocabulary }

// cutRun takes the runes at the start that are, or are not, part of a word.
func cutRun(text string, word bool) (run, rest string) {
	if i := strings.IndexFunc(text, func(c rune) bool { return symbols.InWord(c) != word }); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

// read takes a text as gaps and words in turn, and returns the bits spent on each part.
func (l language) read(text string, learning bool) (words, cases, gaps float64) {
	var second, last, lastGap, lastCase int32
	for text != "" {
		var gap, word string
		var bits float64
		gap, text = cutRun(text, false)
		lastGap, bits = l.gaps.take(learning, gap, context{2, second, last}, context{1, 0, last}, context{})
		if gaps += bits; text == "" {
			break
		}
		word, text = cutRun(text, true)
		lower := strings.ToLower(word)
		id, bits := l.words.take(learning, lower, context{3, second, last}, context{2, lastGap, last}, context{1, 0, last}, context{})
		words, second, last = words+bits, last, id
		lastCase, bits = l.cases.take(learning, casing(word, lower), context{3, lastGap, id}, context{2, lastGap, lastCase}, context{1, lastGap, 0}, context{})
		cases += bits
	}
	return words, cases, gaps
}

// casing returns what it takes to get a word back from its lower-case form.
func casing(word, lower string) string {
	first, size := utf8.DecodeRuneInString(lower)
	switch {
	case word == lower:
		return ""
	case word == string(unicode.ToUpper(first))+lower[size:]:
		return "^"
	case word == strings.ToUpper(lower):
		return "!"
	}
	return word
}
