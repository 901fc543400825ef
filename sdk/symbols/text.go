package symbols

import (
	"bufio"
	"errors"
	"fmt"
	"io"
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

// scan calls emit for each rune that is part of a symbol, and says whether it
// is the symbol's first.
func scan(r io.Reader, kind Kind, emit func(c rune, first bool)) error {
	var letters, unspacedLetters int64
	inside := false
	err := EachRune(r, func(c rune) {
		first := !inside
		switch kind {
		case Word:
			if inside = unicode.IsLetter(c) || unicode.IsNumber(c) || c >= utf8.RuneSelf && unicode.IsMark(c); inside {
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
