// Package symbols says what one symbol of a file is. The host counts symbols
// and estimators read them through the same scanner, so the two always agree.
package symbols

import (
	"errors"
	"fmt"
	"io"
	"math"
	"unicode/utf8"
)

// A Kind is a way to cut a file into symbols.
type Kind string

// The symbol kinds.
const (
	Byte   Kind = "byte"
	Bit    Kind = "bit"    // most significant first
	Char   Kind = "char"   // a Unicode code point; a leading BOM is dropped
	Word   Kind = "word"   // a run of letters, marks and numbers, lower-cased
	Token  Kind = "token"  // a field between white space, as written
	Number Kind = "number" // a real in a table; see Layout
)

// Kinds lists them all. The first is the default.
var Kinds = []Kind{Byte, Bit, Char, Word, Token, Number}

// MaxLength is the most symbols in a Sequence, whose users index it by int32.
const MaxLength = math.MaxInt32 - 1

// ErrTooLong is returned for an input of more than MaxLength symbols.
var ErrTooLong = fmt.Errorf("the input has more than %d symbols", MaxLength)

// ErrUnspaced is returned for words in a script that does not mark them.
var ErrUnspaced = errors.New("the text is in a script without spaces between words; use --symbols char, or split it and use token")

// A Sequence is a file as numbers. Each distinct symbol has an ID, counted
// from 0 in order of first appearance; a bit's ID is the bit itself.
type Sequence struct {
	IDs []int32
	// Names holds the symbol for each ID, so its length is the alphabet's size.
	Names []string
}

// Count returns the number of symbols in r, in constant memory. Numbers need a Layout instead.
func Count(r io.Reader, kind Kind) (int64, error) {
	if kind == Byte || kind == Bit {
		n, err := io.Copy(io.Discard, r)
		if kind == Bit {
			n *= 8
		}
		return n, err
	}
	var n int64
	err := scan(r, kind, func(_ rune, first bool) {
		if first {
			n++
		}
	})
	return n, err
}

// FromBytes makes each byte a symbol.
func FromBytes(data []byte) Sequence {
	s := Sequence{IDs: make([]int32, len(data))}
	var next [256]int32 // ID+1
	for i, b := range data {
		if next[b] == 0 {
			s.Names = append(s.Names, string([]byte{b}))
			next[b] = int32(len(s.Names))
		}
		s.IDs[i] = next[b] - 1
	}
	return s
}

// FromBits makes each bit a symbol.
func FromBits(data []byte) Sequence {
	s := Sequence{IDs: make([]int32, 8*len(data)), Names: []string{"0", "1"}}
	for i := range s.IDs {
		s.IDs[i] = int32(data[i/8] >> (7 - i%8) & 1)
	}
	return s
}

// FromText reads the characters, words or tokens of a text.
func FromText(r io.Reader, kind Kind) (Sequence, error) {
	var s Sequence
	ids := map[string]int32{}
	var name []byte
	flush := func() {
		if len(name) == 0 || len(s.IDs) > MaxLength {
			return
		}
		id, seen := ids[string(name)]
		if !seen {
			id = int32(len(s.Names))
			s.Names = append(s.Names, string(name))
			ids[s.Names[id]] = id
		}
		s.IDs = append(s.IDs, id)
	}
	err := scan(r, kind, func(c rune, first bool) {
		if first {
			flush()
			name = name[:0]
		}
		name = utf8.AppendRune(name, c)
	})
	if flush(); len(s.IDs) > MaxLength {
		return Sequence{}, ErrTooLong
	}
	return s, err
}
