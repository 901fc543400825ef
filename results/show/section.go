package show

import (
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
)

// width is the most columns that the table format uses.
const width = 100

// A section is a titled table with notes, any part of which may be empty. Its
// texts are plain: each writer escapes them.
type section struct {
	title  string
	header []string
	rows   [][]string
	// words lists the columns that hold words, not figures. They are aligned left, and wrap.
	words []int
	notes []string
}

// note adds a note, once, if it applies.
func (s *section) note(applies bool, note string) {
	if applies && !slices.Contains(s.notes, note) {
		s.notes = append(s.notes, note)
	}
}

// dropEmptyColumns removes the columns that no row fills.
func (s *section) dropEmptyColumns() {
	for col := len(s.header) - 1; col >= 0; col-- {
		if slices.ContainsFunc(s.rows, func(row []string) bool { return row[col] != "" }) {
			continue
		}
		s.header = slices.Delete(s.header, col, col+1)
		for i, row := range s.rows {
			s.rows[i] = slices.Delete(row, col, col+1)
		}
		s.words = slices.DeleteFunc(s.words, func(c int) bool { return c == col })
		for i, c := range s.words {
			if c > col {
				s.words[i]--
			}
		}
	}
}

// Printable spells out control characters, so that a name cannot break a line
// or steer the terminal.
func Printable(s string) string {
	var b strings.Builder
	for _, c := range s {
		if unicode.IsGraphic(c) {
			b.WriteRune(c)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(c), "'"))
		}
	}
	return b.String()
}

func writeTable(w io.Writer, subject Subject) error {
	var parts []string
	for _, s := range subject.sections(false) {
		var lines []string
		if s.title != "" {
			lines = append(lines, text.WrapSoft(Printable(s.title), width))
		}
		if len(s.rows) > 0 {
			lines = append(lines, s.render())
		}
		for _, note := range s.notes {
			lines = append(lines, "  "+strings.ReplaceAll(text.WrapSoft(Printable(note), width-4), "\n", "\n    "))
		}
		parts = append(parts, strings.Join(lines, "\n")+"\n")
	}
	_, err := io.WriteString(w, trailingSpace.ReplaceAllString(strings.Join(parts, "\n"), "\n"))
	return err
}

var trailingSpace = regexp.MustCompile(` +\n`)

const columnGap = 2

func (s *section) render() string {
	t := table.NewWriter()
	t.SetStyle(table.Style{
		Box:     table.BoxStyle{PaddingLeft: strings.Repeat(" ", columnGap), MiddleHorizontal: "-"},
		Options: table.OptionsNoBordersAndSeparators,
	})
	widths := make([]int, len(s.header))
	for _, cells := range append([][]string{s.header}, s.rows...) {
		row := make(table.Row, len(cells))
		for col, cell := range cells {
			row[col] = Printable(cell)
			widths[col] = max(widths[col], text.StringWidthWithoutEscSequences(Printable(cell)))
		}
		t.AppendRow(row)
	}
	excess := -width
	for _, w := range widths {
		excess += w + columnGap
	}
	for ; excess > 0 && len(s.words) > 0; excess-- {
		widths[slices.MaxFunc(s.words, func(a, b int) int { return widths[a] - widths[b] })]--
	}
	configs := make([]table.ColumnConfig, len(widths))
	for col := range configs {
		configs[col] = table.ColumnConfig{Number: col + 1, Align: text.AlignRight}
		if slices.Contains(s.words, col) {
			configs[col] = table.ColumnConfig{Number: col + 1, WidthMax: max(widths[col], 4), WidthMaxEnforcer: text.WrapSoft}
		}
	}
	t.SetColumnConfigs(configs)
	return t.Render()
}
