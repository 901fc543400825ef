package symbols

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// AllColumns selects every column of numbers.
const AllColumns = "all"

// A Layout says how to read reals from a table. What it leaves empty is found
// from the table, or else asked for in an error.
type Layout struct {
	// Columns holds names, or positions from 1.
	Columns []string
	// Precision is a power of ten, such as 0.01. The default is the finest in the table.
	Precision string
	// Decimal is "point" or "comma".
	Decimal string
}

// Check refuses a layout that no table could have.
func (l Layout) Check() error {
	if l.Decimal != "" && l.Decimal != "point" && l.Decimal != "comma" {
		return fmt.Errorf("decimal: %q is neither point nor comma", l.Decimal)
	}
	_, err := l.places()
	return err
}

func (l Layout) places() (int, error) {
	if l.Precision == "" {
		return 0, nil
	}
	x, _ := strconv.ParseFloat(l.Precision, 64)
	if places := math.Round(-math.Log10(x)); math.Abs(places) <= 300 && math.Abs(x*math.Pow10(int(places))-1) < 1e-12 {
		return int(places), nil
	}
	return 0, fmt.Errorf("precision: %q is not a power of ten, such as 0.01", l.Precision)
}

// Read reads the chosen columns. A row in which one of them is empty is left out.
func (l Layout) Read(data []byte) (*Table, error) {
	text, err := plainText(data)
	if err != nil {
		return nil, err
	}
	s, err := l.sniff(text)
	if err != nil || s == nil {
		return &Table{Columns: 1}, err
	}
	t := &Table{Columns: len(s.columns)}
	var places []int16
	end := 0 // of the data, after which there may be a row of totals
	err = s.eachRow(text, func(line int, fields []string) error {
		if line < s.firstLine {
			return nil
		}
		if s.separator == ' ' && filled(fields) != s.filled && filled(fields) > 0 {
			return fmt.Errorf("line %d has %d fields and line %d has %d; between spaces, an empty cell cannot be placed", line, filled(fields), s.firstLine, s.filled)
		}
		start := len(t.Cells)
		for _, column := range s.columns {
			field := at(fields, column)
			if isMissing(field) {
				t.Cells, places = t.Cells[:start], places[:start]
				return nil
			}
			d, err := parseDecimal(field, s.mark)
			if err != nil {
				return fmt.Errorf("line %d, column %d: %q %w", line, column+1, field, err)
			}
			t.Cells, places = append(t.Cells, d.digits), append(places, d.places)
		}
		if at(fields, s.width) != "" {
			return fmt.Errorf("line %d has more fields than the rows before it", line)
		}
		if label := at(fields, 0); !sameName(label, "total") && !sameName(label, "grand total") && !sameName(label, "sum") {
			end = len(t.Cells)
		}
		return nil
	})
	if t.Cells, places = t.Cells[:end], places[:end]; end > 0 {
		t.Places = int(slices.Max(places))
	}
	if l.Precision != "" && err == nil {
		t.Places, err = l.places()
	}
	if err != nil {
		return nil, err
	}
	for i, digits := range t.Cells {
		var fits bool
		if t.Cells[i], fits = (decimal{digits, places[i]}).cell(t.Places); !fits {
			return nil, fmt.Errorf("at a precision of %s, %de%d has over 18 digits; give a coarser --precision", t.Precision(), digits, -places[i])
		}
	}
	return t, nil
}

// plainText returns UTF-8 with a line feed in each line's end.
func plainText(data []byte) (text []byte, err error) {
	if text = bytes.TrimPrefix(data, []byte("\ufeff")); !utf8.Valid(text) {
		text = nil
		err = EachRune(bytes.NewReader(data), func(c rune) { text = utf8.AppendRune(text, c) })
	}
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return bytes.TrimRight(text, "\x1a"), err
}

func at(fields []string, column int) string {
	if column < len(fields) {
		return strings.TrimSpace(fields[column])
	}
	return ""
}

// eachRow leaves out empty lines and comments. The fields are valid during the call.
func (s *shape) eachRow(text []byte, visit func(line int, fields []string) error) error {
	if s.separator == ' ' {
		text = bytes.ReplaceAll(text, []byte("\t"), []byte(" "))
	}
	r := csv.NewReader(bytes.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.ReuseRecord, r.TrimLeadingSpace = s.separator, -1, true, true, s.separator != '\t'
	for {
		start := r.InputOffset()
		fields, err := r.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		line, _ := r.FieldPos(0)
		if raw := bytes.TrimSpace(text[start:r.InputOffset()]); s.firstLine > 0 && bytes.Contains(raw, []byte("\n")) {
			// A stray quote would swallow the rows after it.
			strict := csv.NewReader(bytes.NewReader(raw))
			strict.Comma = s.separator
			if _, err := strict.Read(); err != nil {
				return fmt.Errorf("line %d has a quote that is not closed", line)
			}
		}
		if !strings.HasPrefix(fields[0], "#") || isMissing(fields[0]) || line < s.firstLine || s.firstLine == 0 {
			if err := visit(line, fields); err != nil {
				return err
			}
		}
	}
}
