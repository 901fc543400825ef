package symbols

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A decimal is digits × 10^−places.
type decimal struct {
	digits int64
	places int16
}

// maxCell leaves room for the difference of two cells.
const maxCell = 1 << 61

var errNoNumber = errors.New("is not a number")

// parseDecimal reads a number whose decimal mark is mark. The other mark, spaces
// and apostrophes may group whole digits in threes.
func parseDecimal(text string, mark byte) (d decimal, _ error) {
	if !ascii(text) {
		text = typography.Replace(text)
	}
	text, negative := strings.CutPrefix(text, "-")
	if !negative {
		text = strings.TrimPrefix(text, "+")
	}
	places := 0
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		exponent, err := strconv.Atoi(text[i+1:])
		if err != nil || exponent < -400 || exponent > 400 {
			return d, errNoNumber
		}
		text, places = text[:i], -exponent
	}
	group, grouped, fraction, any := 0, false, false, false
	for i := range len(text) {
		switch c := text[i]; {
		case c >= '0' && c <= '9':
			group, any = group+1, true
			if fraction {
				places++
			}
			if d.digits < maxCell/10 {
				d.digits = 10*d.digits + int64(c-'0')
			} else {
				places-- // finer than a float64 holds
			}
		case fraction || grouped && group != 3:
			return d, errNoNumber
		case c == mark:
			fraction = true
		case strings.IndexByte(".,' ", c) >= 0 && group >= 1 && group <= 3 && d.digits > 0:
			group, grouped = 0, true
		default:
			return d, errNoNumber
		}
	}
	if !any || grouped && !fraction && group != 3 || max(places, -places) > 999 {
		return d, errNoNumber
	}
	if d.places = int16(places); negative {
		d.digits = -d.digits
	}
	return d, nil
}

var typography = strings.NewReplacer("\u2212", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "\u2019", "'")

func ascii(text string) bool {
	return !strings.ContainsFunc(text, func(c rune) bool { return c > 127 })
}

// cell returns the number of the cell of that many places which holds d. Cells
// are closed on the left.
func (d decimal) cell(places int) (_ int64, fits bool) {
	for p := int(d.places); p < places && d.digits != 0; p++ {
		if max(d.digits, -d.digits) > maxCell/10 {
			return 0, false
		}
		d.digits *= 10
	}
	for p := int(d.places); p > places; p-- {
		if d.digits < 0 {
			d.digits -= 9
		}
		d.digits /= 10
	}
	return d.digits, true
}

// isNumber allows either decimal mark.
func isNumber(text string) bool {
	_, asPoint := parseDecimal(text, '.')
	_, asComma := parseDecimal(text, ',')
	return asPoint == nil || asComma == nil
}

func isMissing(text string) bool {
	return text == "" || text[len(text)-1] > '9' && slices.Contains([]string{"na", "n/a", "#n/a", "nan", "null", "none"}, strings.ToLower(text)) || text == "-" || text == "."
}

// A Table holds reals as whole multiples of a precision.
type Table struct {
	// Cells holds the rows, one after the other.
	Cells   []int64
	Columns int
	// Places is the number of decimals: the precision is 10^−Places.
	Places int
}

// Len returns the number of reals.
func (t *Table) Len() int { return len(t.Cells) }

// Precision returns the width of a cell, as Layout takes it.
func (t *Table) Precision() string { return "1e" + strconv.Itoa(-t.Places) }

// Reals returns the left end of each cell.
func (t *Table) Reals() []float64 {
	reals := make([]float64, len(t.Cells))
	for i, cell := range t.Cells {
		reals[i] = float64(cell) / math.Pow10(t.Places)
	}
	return reals
}

// Column returns one column's cells.
func (t *Table) Column(column int) []int64 {
	cells := make([]int64, len(t.Cells)/t.Columns)
	for i := range cells {
		cells[i] = t.Cells[i*t.Columns+column]
	}
	return cells
}

// Cell returns the cell that holds a number written with a decimal point.
func (t *Table) Cell(text string) (int64, error) {
	d, err := parseDecimal(text, '.')
	cell, fits := d.cell(t.Places)
	if err != nil || !fits {
		return 0, errors.New(strconv.Quote(text) + " is not a number of at most 18 digits at this precision")
	}
	return cell, nil
}

// text writes a cell's left end exactly, without final zeros.
func (t *Table) text(cell int64) string {
	digits, sign := strconv.FormatInt(max(cell, -cell), 10), "-"[:uint64(cell)>>63]
	if t.Places <= 0 {
		return sign + digits + strings.Repeat("0", -t.Places*int(min(max(cell, -cell), 1)))
	}
	digits = strings.Repeat("0", max(0, t.Places+1-len(digits))) + digits
	point := len(digits) - t.Places
	return sign + strings.TrimSuffix(strings.TrimRight(digits[:point]+"."+digits[point:], "0"), ".")
}

// Sequence makes each cell a symbol.
func (t *Table) Sequence() Sequence {
	s, ids := Sequence{IDs: make([]int32, len(t.Cells))}, map[int64]int32{}
	for i, cell := range t.Cells {
		id, seen := ids[cell]
		if !seen {
			id, ids[cell] = int32(len(ids)), int32(len(ids))
			s.Names = append(s.Names, t.text(cell))
		}
		s.IDs[i] = id
	}
	return s
}
