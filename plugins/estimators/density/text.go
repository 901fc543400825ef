package density

import (
	"bytes"
	"strconv"
)

const (
	// A number has at most this many digits on each side of its mark, so that it
	// fits in 64 bits at any column's precision. Further digits are further numbers.
	maxDigits = 9
	// maxColumns is where the rest of a long line shares one column.
	maxColumns = 64
)

var tens = [maxDigits + 1]int64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9}

// A sheet is any text, taken apart into its numbers and the rest.
type sheet struct {
	mark byte
	// skeleton has one digit in each number's place, which says how far the
	// decimals that were written are from its column's habit.
	skeleton []byte
	columns  []column
}

// A column holds the n-th number of each line.
type column struct {
	places int
	// trimmed says that its habit is to drop final zeros, and not to write all places.
	trimmed bool
	cells   []int64
}

func isDigit(b byte) bool { return b-'0' < 10 }

// digitsAt reads up to maxDigits.
func digitsAt(text []byte) (value int64, n int) {
	for ; n < min(len(text), maxDigits) && isDigit(text[n]); n++ {
		value = 10*value + int64(text[n]-'0')
	}
	return value, n
}

// cutNumber reads a number, in billionths, that writing it again gives byte for byte.
func cutNumber(text []byte, mark byte) (value int64, places, n int) {
	if text[0] == '-' && len(text) > 1 && isDigit(text[1]) {
		if value, places, n = cutNumber(text[1:], mark); value == 0 {
			return 0, 0, 0
		}
		return -value, places, n + 1
	}
	if value, n = digitsAt(text); text[0] == '0' {
		value, n = 0, 1
	}
	value *= tens[maxDigits]
	if n > 0 && n+1 < len(text) && text[n] == mark && isDigit(text[n+1]) {
		fraction, places := digitsAt(text[n+1:])
		return value + fraction*tens[maxDigits-places], places, n + 1 + places
	}
	return value, 0, n
}

// needed returns the decimals that a cell has without final zeros.
func (c *column) needed(cell int64) int {
	places := c.places
	for ; places > 0 && cell%10 == 0; cell /= 10 {
		places--
	}
	return places
}

// eachNumber gives each digit of the skeleton its column and its place in that.
func (s *sheet) eachNumber(other func(b byte), number func(at int, column, row int)) {
	var rows [maxColumns]int
	column := 0
	for at, b := range s.skeleton {
		if isDigit(b) {
			number(at, column, rows[column])
			rows[column]++
			column = min(column+1, maxColumns-1)
		} else if other(b); b == '\n' {
			column = 0
		}
	}
}

func parseSheet(text []byte) *sheet {
	s := &sheet{mark: '.'}
	if !bytes.Contains(text, []byte(".")) && bytes.ContainsAny(text, ";\t") {
		s.mark = ','
	}
	var values []int64
	for len(text) > 0 {
		if value, places, n := cutNumber(text, s.mark); n > 0 {
			s.skeleton, values, text = append(s.skeleton, '0'+byte(places)), append(values, value), text[n:]
		} else {
			s.skeleton, text = append(s.skeleton, text[0]), text[1:]
		}
	}
	var fewest [maxColumns]int
	s.eachNumber(func(byte) {}, func(at, k, _ int) {
		places := int(s.skeleton[at] - '0')
		if k == len(s.columns) {
			s.columns, fewest[k] = append(s.columns, column{}), places
		}
		c := &s.columns[k]
		c.places, fewest[k], c.cells, values = max(c.places, places), min(fewest[k], places), append(c.cells, values[0]), values[1:]
	})
	s.eachNumber(func(byte) {}, func(at, k, row int) {
		c, places := &s.columns[k], int(s.skeleton[at]-'0')
		c.cells[row] /= tens[maxDigits-c.places]
		if c.trimmed, s.skeleton[at] = fewest[k] < c.places, '0'; c.trimmed {
			s.skeleton[at] += byte(places - c.needed(c.cells[row]))
		}
	})
	return s
}

// appendText is the inverse of parseSheet.
func (s *sheet) appendText(dst []byte) []byte {
	s.eachNumber(func(b byte) { dst = append(dst, b) }, func(at, k, row int) {
		c := &s.columns[k]
		cell, places := c.cells[row], c.places
		if c.trimmed {
			places = min(c.needed(cell)+int(s.skeleton[at]-'0'), c.places)
		}
		if cell < 0 {
			dst, cell = append(dst, '-'), -cell
		}
		if dst = strconv.AppendInt(dst, cell/tens[c.places], 10); places > 0 {
			// The 1 that keeps the leading zeros makes way for the mark.
			mark := len(dst)
			dst = strconv.AppendInt(dst, tens[places]+cell%tens[c.places]/tens[c.places-places], 10)
			dst[mark] = s.mark
		}
	})
	return dst
}
