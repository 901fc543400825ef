package symbols

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/entrobench/entrobench/sdk/spec"
)

// sniffed is how many lines a table's shape is judged by.
const sniffed = 2000

// A shape is how one table is written.
type shape struct {
	separator rune
	mark      byte // the decimal mark
	firstLine int  // of data
	width     int  // the most fields in a row
	filled    int  // the fields in the first row
	columns   []int
}

type row struct {
	line   int
	fields []string
}

// sniff returns nil for a table without rows.
func (l Layout) sniff(text []byte) (s *shape, err error) {
	var lines []string
	size := 0
	for line := range bytes.Lines(text) {
		if len(lines) == sniffed {
			break
		}
		if size += len(line); len(bytes.Trim(line, ",;|\t\r\n ")) > 0 && (line[0] != '#' || len(lines) == 0) {
			lines = append(lines, strings.Trim(quoted.ReplaceAllString(string(line), "q"), " \r\n"))
		}
	}
	if len(lines) == 0 {
		return nil, nil
	}
	s = &shape{}
	if s.separator, err = l.separator(lines); err != nil {
		return nil, err
	}
	var rows []row
	err = s.eachRow(text[:size], func(line int, fields []string) error {
		if strings.TrimSpace(strings.Join(fields, "")) != "" {
			rows = append(rows, row{line, slices.Clone(fields)})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	numeric := numericColumns(rows)
	if len(numeric) == 0 {
		return nil, errors.New("no column holds numbers")
	}
	first := slices.IndexFunc(rows, func(r row) bool { return r.isData(numeric) })
	if first < 0 {
		return nil, errors.New("no row holds numbers throughout")
	}
	header, first := l.header(rows, first, numeric)
	if len(header) > 0 {
		if header[0] = strings.TrimLeft(header[0], "#"); header[0] == "" && s.separator == ' ' {
			header = header[1:]
		}
	}
	s.firstLine, s.filled, s.width = rows[first].line, filled(rows[first].fields), len(header)
	for _, r := range rows[first:] {
		if header == nil || s.separator != ',' { // or a decimal comma would pass for one more column
			s.width = max(s.width, len(r.fields))
		}
	}
	if s.width = max(s.width, len(rows[first].fields)); len(header) > 1 && len(header) == filled(header) && len(header) == filled(rows[first].fields)-1 && s.separator != ',' {
		header = append([]string{""}, header...) // R leaves out the heading of its row names
	}
	numeric = slices.DeleteFunc(numeric, func(column int) bool { return column >= s.width })
	if s.columns, err = l.choose(header, numeric, s.width); err != nil {
		return nil, err
	}
	s.mark, err = l.decimalMark(rows[first:], s.columns)
	return s, err
}

var (
	quoted       = regexp.MustCompile(`"[^"]*"`)
	commaNumber  = regexp.MustCompile(`^[-+−]?\d[\d.]*,\d+(?:[eE][-+]?\d+)?$`)
	startsDigits = regexp.MustCompile(`(?i)^(?:[<>]|[-+]?\.?\d\S*$|[-+]?inf(?:inity)?$)`)
)

// filled counts the fields up to the last that is not empty.
func filled(fields []string) int {
	n := len(fields)
	for n > 0 && at(fields, n-1) == "" {
		n--
	}
	return n
}

// separator judges by the lower half of the lines, below any title.
func (l Layout) separator(lines []string) (rune, error) {
	body := lines[len(lines)/2:]
	count := func(lines []string, holds func(string) bool) (n int) {
		for _, line := range lines {
			if holds(line) {
				n++
			}
		}
		return n
	}
	with := func(part string) int {
		return count(body, func(line string) bool { return strings.Contains(line, part) })
	}
	for _, c := range "\t;|" {
		if 2*with(string(c)) > len(body) {
			return c, nil
		}
	}
	// Numbers with decimal commas can look like twice as many whole numbers.
	words := func(line string, holds func(string) bool) int { return count(strings.Fields(line), holds) }
	otherComma := func(word string) bool { return strings.Contains(word, ",") && !commaNumber.MatchString(word) }
	header := ""
	if first := slices.IndexFunc(lines, func(line string) bool { return words(line, commaNumber.MatchString) > 0 }); first > 0 {
		header = strings.TrimLeft(lines[first-1], "#")
	}
	switch width := len(strings.Fields(body[0])); {
	case with(",") == 0:
		return ' ', nil
	case l.Decimal == "point" || count(body, func(line string) bool { return words(line, otherComma) > 0 }) > 0:
		return ',', nil
	case l.Decimal == "" && words(header, otherComma) > 0 && strings.Count(header, ",") == strings.Count(body[0], ",") && with(",") == len(body):
		return ',', nil
	case l.Decimal == "comma" || with(",") < len(body) || len(strings.Fields(header)) == width || width > 1 && words(body[0], isNumber) == width:
		return ' ', nil
	}
	return 0, fmt.Errorf("%q is one number or two; say which with --decimal comma or --decimal point", body[0])
}

// numericColumns returns the columns that hold more numbers than other text, in the lower half.
func numericColumns(rows []row) (columns []int) {
	var lead []int
	for _, r := range rows[len(rows)/2:] {
		lead = append(lead, make([]int, max(0, len(r.fields)-len(lead)))...)
		for column := range r.fields {
			if field := at(r.fields, column); isNumber(field) {
				lead[column] += 2
			} else if !isMissing(field) {
				lead[column]--
			}
		}
	}
	for column, n := range lead {
		if n > 0 {
			columns = append(columns, column)
		}
	}
	return columns
}

// isData takes a mistyped number for data, so that it is reported and not passed over as a heading.
func (r row) isData(numeric []int) bool {
	numbers := 0
	for _, column := range numeric {
		if field := at(r.fields, column); isNumber(field) || startsDigits.MatchString(field) {
			numbers++
		} else if !isMissing(field) {
			return false
		}
	}
	return numbers > 0 && !strings.HasPrefix(r.fields[0], "#")
}

// header looks at the rows of the table's width above the first clean one. Below
// the topmost, one with a number in it is data with a fault, and not a heading. Of
// the others, the lowest that names a chosen column wins over a row of units.
func (l Layout) header(rows []row, first int, numeric []int) (header []string, _ int) {
	top := first
	for top > 0 && filled(rows[top-1].fields) == filled(rows[first].fields) {
		top--
	}
	for i := first - 1; i > top && rows[i].fields[0] != "#"; i-- {
		if slices.ContainsFunc(numeric, func(column int) bool { return isNumber(at(rows[i].fields, column)) }) {
			first = i
		}
	}
	for _, r := range slices.Backward(rows[top:first]) {
		if len(l.Columns) > 0 && slices.ContainsFunc(r.fields, func(name string) bool { return sameName(name, l.Columns[0]) }) {
			return r.fields, first
		}
	}
	if first > 0 {
		header = rows[first-1].fields
	}
	return header, first
}

func sameName(a, b string) bool { return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b)) }

func (l Layout) choose(header []string, numeric []int, width int) (columns []int, _ error) {
	names := make([]string, width)
	for column := range names {
		names[column] = cmp.Or(at(header, column), strconv.Itoa(column+1))
	}
	for _, want := range l.Columns {
		matches := func(name string) bool { return sameName(name, want) }
		position, _ := strconv.Atoi(want)
		switch column := slices.IndexFunc(names, matches); {
		case column >= 0 && slices.ContainsFunc(names[column+1:], matches):
			return nil, fmt.Errorf("two columns are named %q; give a position", want)
		case column >= 0:
			columns = append(columns, column)
		case want == AllColumns:
			columns = append(columns, numeric...)
		case position >= 1 && position <= width:
			columns = append(columns, position-1)
		default:
			return nil, spec.Unknown("column", want, names)
		}
	}
	if columns != nil {
		return columns, nil
	}
	if len(numeric) == 1 {
		return numeric, nil
	}
	var choices []string
	for _, column := range numeric[:min(len(numeric), 8)] {
		choices = append(choices, cmp.Or(at(header, column), strconv.Itoa(column+1)))
	}
	return nil, fmt.Errorf("%d columns hold numbers (%s); pick with --column, or take them with --column all", len(numeric), strings.Join(choices, ", "))
}

// decimalMark takes its cue from the first number that only one mark can read.
func (l Layout) decimalMark(rows []row, columns []int) (byte, error) {
	if l.Decimal != "" {
		return map[string]byte{"point": '.', "comma": ','}[l.Decimal], nil
	}
	var unclear error
	for _, r := range rows {
		for _, column := range columns {
			field := at(r.fields, column)
			_, asPoint := parseDecimal(field, '.')
			_, asComma := parseDecimal(field, ',')
			switch {
			case asPoint == nil && asComma != nil:
				return '.', nil
			case asComma == nil && asPoint != nil:
				return ',', nil
			case asPoint == nil && strings.Contains(field, ","):
				unclear = cmp.Or(unclear, fmt.Errorf("line %d: the comma in %q marks decimals or thousands; say which with --decimal comma or --decimal point", r.line, field))
			}
		}
	}
	return '.', unclear
}
