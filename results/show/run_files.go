package show

import (
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/jedib0t/go-pretty/v6/text"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// byFile gives bits per symbol for each plugin and file, in as many tables as
// the terminal needs.
func byFile(d *results.Dataset) (tables []doc.Section) {
	const mostFiles, labelWidth = 24, 24
	if len(d.Files) < 2 || len(d.Files) > mostFiles {
		return nil
	}
	room := 0
	for _, f := range d.Files {
		column := fileColumn(d, f)
		width := columnWidth(column)
		if width > room {
			tables = append(tables, pluginLabels(d))
			room = doc.TerminalWidth - labelWidth
		}
		room -= width
		s := &tables[len(tables)-1]
		s.Header = append(s.Header, column[0])
		for i, cell := range column[1:] {
			s.Rows[i] = append(s.Rows[i], cell)
		}
	}
	return tables
}

// pluginLabels is a table of byFile that has only its first column.
func pluginLabels(d *results.Dataset) doc.Section {
	s := doc.Section{Header: []string{"bits/" + d.Kind + when(d.Known, " (gap)")}, Words: []int{0}}
	if d.Known {
		s.AddRow("true cost")
	}
	for _, t := range allTotals(d) {
		s.AddRow(t.Plugin.Label)
	}
	return s
}

// fileColumn has a heading, and a figure for each row of pluginLabels.
func fileColumn(d *results.Dataset, f *results.File) []string {
	const nameWidth = 44
	column := []string{text.Snip(Printable(f.Name), nameWidth, "…")}
	if d.Known {
		column = append(column, optional("%.4f", truthPerSymbol(f)))
	}
	for _, t := range allTotals(d) {
		column = append(column, figureOn(t, f))
	}
	return column
}

func columnWidth(column []string) int {
	widest := 0
	for _, cell := range column {
		widest = max(widest, text.StringWidthWithoutEscSequences(cell))
	}
	return doc.ColumnGap + widest
}

func figureOn(t *results.Total, f *results.File) string {
	i := slices.IndexFunc(t.Cells, func(c *results.Cell) bool { return c.File.Name == f.Name })
	if i < 0 {
		return ""
	}
	c := t.Cells[i]
	if c.Status != results.OK {
		return string(c.Status)
	}
	doubt := when(c.Undersampled, "? ")
	name, value := c.MainValue()
	if c.BitsPerSymbol() == nil && name != "" {
		return doubt + namedValues(map[string]float64{name: value})
	}
	return doubt + optional("%.4f", c.BitsPerSymbol()) + optional(" (%+.4f)", redundancy(c))
}

// cellTable has a row for each cell.
func cellTable(d *results.Dataset) doc.Section {
	s := doc.Section{
		Header: []string{
			"plugin", "file", "is",
			"bytes", "bits/" + d.Kind, "gap to truth",
			"encode MB/s", "best", "decode MB/s", "best",
			"mem MB", "values",
		},
		Words: []int{0, 1, 2, 11},
	}
	for _, t := range allTotals(d) {
		for _, c := range t.Cells {
			size := when(encodedBytes(c) != nil, humanize.Comma(c.EncodedBytes))
			encode, decode := cellSpeeds(c)
			s.AddRow(
				label(c.Plugin), c.File.Name, standing(c),
				size, optional("%.4f", c.BitsPerSymbol()), optional("%+.4f", redundancy(c)),
				speed(encode), bestSpeed(encode), speed(decode), bestSpeed(decode),
				memory(c.PeakBytes()), namedValues(c.Values),
			)
		}
	}
	s.DropEmptyColumns()
	return s
}
