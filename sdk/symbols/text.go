package symbols

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// A TextError reports bytes that are not text.
type TextError struct {
	Offset int64
}

func (e *TextError) Error() string {
	return fmt.Sprintf("the file is not UTF-8 or BOM-marked UTF-16 text: bad byte at offset %d", e.Offset)
}

// unspaced holds the scripts in which a run of letters is a clause.
var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

// InWord reports whether a rune is a letter, a mark or a number.
func InWord(c rune) bool {
	if c < utf8.RuneSelf {
		return uint32(c|0x20-'a') < 26 || uint32(c-'0') < 10
	}
	return unicode.IsLetter(c) || unicode.IsNumber(c) || unicode.IsMark(c)
}

// Boundary returns a place at or soon after at where a text can be cut without
// cutting a symbol, or a row of numbers.
func Boundary(text []byte, at int, kind Kind) int {
	if kind == Byte || kind == Bit {
		return at
	}
	// A unit is a byte, or in UTF-16 two.
	size, unit := 1, func(i int) rune { return rune(text[i]) }
	within := func(c rune) bool { return !utf8.RuneStart(byte(c)) }
	if high := slices.Index([]string{"\xfe\xff", "\xff\xfe"}, string(text[:min(2, len(text))])); high >= 0 {
		size, unit = 2, func(i int) rune { return rune(text[i+high])<<8 | rune(text[i+1-high]) }
		at, within = at+at%2, func(c rune) bool { return c>>10 == 0xdc00>>10 }
	}
	const longestWord = 200
	for i := at; kind != Char && i+size <= len(text) && (kind == Number || i < at+longestWord); i += size {
		if c := unit(i); c == '\n' || c == '\r' || c == ' ' && kind != Number {
			return i
		}
	}
	for at+size <= len(text) && (kind == Number || within(unit(at))) {
		at += size
	}
	return min(at, len(text))
}

// scan calls emit for each rune that is part of a symbol, and says whether it
// is the symbol's first.
func scan(r io.Reader, kind Kind, emit func(c rune, first bool)) error {
	var letters, unspacedLetters int64
	inside := false
	err := EachRune(r, func(c rune) {
		first := !inside
		switch kind {
		case Word:
			if inside = InWord(c); inside {
				letters++
				if c >= '\u0e00' && unicode.In(c, unspaced...) { // Thai comes first
					unspacedLetters++
				}
				emit(unicode.ToLower(c), first)
			}
		case Token:
			if inside = !unicode.IsSpace(c); inside {
				emit(c, first)
			}
		default:
			emit(c, true)
		}
	})
	if err == nil && 2*unspacedLetters > letters {
		return ErrUnspaced
	}
	return err
}

// EachRune calls visit for each code point of UTF-8 or BOM-marked UTF-16 text.
// The decoders of x/text would replace bad bytes, where we must name their offset.
func EachRune(r io.Reader, visit func(rune)) error {
	in := bufio.NewReaderSize(r, 64<<10)
	read := in.ReadRune
	head, _ := in.Peek(4) // a read error comes back below
	switch mark := string(head[:min(2, len(head))]); {
	case string(head) == "\xff\xfe\x00\x00": // UTF-32
		return &TextError{}
	case mark == "\xff\xfe":
		read = func() (rune, int, error) { return readUTF16(in, 1) }
	case mark == "\xfe\xff":
		read = func() (rune, int, error) { return readUTF16(in, 0) }
	}
	for offset := int64(0); ; {
		c, size, err := read()
		switch {
		case err != nil && errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case c == utf8.RuneError && size == 1:
			return &TextError{Offset: offset}
		case c != '\ufeff' || offset > 0:
			visit(c)
		}
		offset += int64(size)
	}
}

// readUTF16 reports bad input as ReadRune does. high is the place of the more
// significant byte in each unit.
func readUTF16(in *bufio.Reader, high int) (c rune, size int, err error) {
	b, err := in.Peek(4)
	if len(b) == 0 || err != nil && !errors.Is(err, io.EOF) {
		return 0, 0, err
	}
	unit := func(at int) rune { return rune(b[at+high])<<8 | rune(b[at+1-high]) }
	switch {
	case len(b) >= 2 && !utf16.IsSurrogate(unit(0)):
		c, size = unit(0), 2
	case len(b) == 4 && utf16.DecodeRune(unit(0), unit(2)) != utf8.RuneError:
		c, size = utf16.DecodeRune(unit(0), unit(2)), 4
	default:
		return utf8.RuneError, 1, nil
	}
	_, err = in.Discard(size)
	return c, size, err
}
