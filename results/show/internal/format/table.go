package format

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"

	"github.com/entrobench/entrobench/results/show/internal/doc"
)

var tableFormat = Format{
	Name:       "table",
	Suits:      hasSections,
	Write:      writeTable,
	ExportMark: mark + "\n\n", // plain text has no place to hide it
	recognize:  startsWith(mark + `\n`),
}

var trailingSpace = regexp.MustCompile(` +\n`)

func writeTable(w io.Writer, d doc.Document) error {
	var parts []string
	for _, s := range d.Sections(false) {
		parts = append(parts, terminalSection(s))
	}
	all := strings.Join(parts, "\n")
	_, err := io.WriteString(w, trailingSpace.ReplaceAllString(all, "\n"))
	return err
}

func terminalSection(s doc.Section) string {
	const hangingIndent = "    "
	var lines []string
	if s.Title != "" {
		lines = append(lines, text.WrapSoft(doc.Printable(s.Title), doc.TerminalWidth))
	}
	if len(s.Rows) > 0 {
		lines = append(lines, terminalTable(s))
	}
	for _, note := range s.Notes {
		wrapped := text.WrapSoft(doc.Printable(note), doc.TerminalWidth-len(hangingIndent))
		lines = append(lines, "  "+strings.ReplaceAll(wrapped, "\n", "\n"+hangingIndent))
	}
	for _, line := range s.Code {
		lines = append(lines, hangingIndent+doc.Printable(line))
	}
	return strings.Join(lines, "\n") + "\n"
}

func terminalTable(s doc.Section) string {
	const narrowest = 4
	t := table.NewWriter()
	t.SetStyle(table.Style{
		Box:     table.BoxStyle{PaddingLeft: strings.Repeat(" ", doc.ColumnGap), MiddleHorizontal: "-"},
		Options: table.OptionsNoBordersAndSeparators,
	})
	widths := make([]int, len(s.Header))
	for _, cells := range slices.Concat([][]string{s.Header}, s.Rows) {
		row := make(table.Row, len(cells))
		for col, cell := range cells {
			cell = doc.Printable(cell)
			row[col] = cell
			widths[col] = max(widths[col], text.StringWidthWithoutEscSequences(cell))
		}
		t.AppendRow(row)
	}
	narrowToFit(widths, s.Words)
	configs := make([]table.ColumnConfig, len(widths))
	for col := range configs {
		config := &configs[col]
		config.Number = col + 1
		if slices.Contains(s.Words, col) {
			config.WidthMax = max(widths[col], narrowest)
			config.WidthMaxEnforcer = text.WrapSoft
		} else {
			config.Align = text.AlignRight
		}
	}
	t.SetColumnConfigs(configs)
	return t.Render()
}

// narrowToFit takes from the widest columns of words until the table fits the terminal. Figures cannot wrap.
func narrowToFit(widths, words []int) {
	if len(words) == 0 {
		return
	}
	total := 0
	for _, width := range widths {
		total += width + doc.ColumnGap
	}
	for range total - doc.TerminalWidth {
		widest := slices.MaxFunc(words, func(a, b int) int { return widths[a] - widths[b] })
		widths[widest]--
	}
}
