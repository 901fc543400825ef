// Package model turns a predictor into a coder and an estimator.
//
// Most authors write a BitPredictor or a SymbolPredictor. A model that cannot
// afford a whole distribution for each symbol implements Model itself.
package model

import (
	"math/bits"

	"github.com/entrobench/entrobench/sdk/arith"
)

// A Shape is what encoder and decoder both know of an input beforehand.
type Shape struct {
	// Alphabet is the number of symbols, which count from 0. It is 256 for bytes.
	Alphabet int
	// Length is the number of symbols in the input, for sizing tables.
	Length int
}

// A Model codes the symbols of one input in order, and learns from each.
type Model interface {
	// Code codes a symbol in any number of steps and returns it. When decoding,
	// symbol is −1, and the steps tell what it is.
	Code(c *arith.Coder, symbol int) int
}

// A Guesser is a Model that can play Shannon's guessing game.
type Guesser interface {
	Model
	// Tries returns the place of symbol, from 1, in the model's order of guesses
	// for the next one.
	Tries(symbol int) int
}

// A BitPredictor sees the bits of each symbol, most significant first.
type BitPredictor interface {
	// Predict returns the chance that the next bit is 1, out of 65536.
	Predict() int
	Update(bit int)
}

// FromBits makes a Model of a BitPredictor. It keeps every prediction short of certainty.
func FromBits(p BitPredictor, s Shape) Model { return &fromBits{p, s.Width()} }

// Width is the number of bits in a symbol.
func (s Shape) Width() int { return bits.Len(uint(s.Alphabet - 1)) }

type fromBits struct {
	BitPredictor
	width int
}

func (m *fromBits) Code(c *arith.Coder, symbol int) (coded int) {
	for i := m.width - 1; i >= 0; i-- {
		bit := c.Bit(uint32(min(max(m.Predict(), 1), arith.One-1)), symbol>>i&1)
		m.Update(bit)
		coded = coded<<1 | bit
	}
	return coded
}

// A SymbolPredictor gives a whole distribution each time, which suits small alphabets.
type SymbolPredictor interface {
	// Predict returns a weight for each symbol. The one that comes must have at
	// least 1, and the sum must be under 2³².
	Predict() []uint32
	Update(symbol int)
}

// FromSymbols makes a Guesser of a SymbolPredictor.
func FromSymbols(p SymbolPredictor) Guesser { return fromSymbols{p} }

type fromSymbols struct{ SymbolPredictor }

func (m fromSymbols) Code(c *arith.Coder, symbol int) int {
	symbol = c.Choose(m.Predict(), symbol)
	m.Update(symbol)
	return symbol
}

func (m fromSymbols) Tries(symbol int) int {
	weights, tries := m.Predict(), 1
	for other, w := range weights {
		if w > weights[symbol] || w == weights[symbol] && other < symbol {
			tries++
		}
	}
	return tries
}
