package show

import (
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/jedib0t/go-pretty/v6/text"

	"github.com/entrobench/entrobench/results"
)

// byFile gives bits per symbol for each plugin and file, in as many tables as
// the terminal needs.
func byFile(d *results.Dataset) []section {
	const mostFiles, labelWidth, nameWidth = 24, 24, 44
	if len(d.Files) < 2 || len(d.Files) > mostFiles {
		return nil
	}
	totals := slices.Concat(d.Coders, d.Estimators)
	var tables []section
	used := width
	for _, f := range d.Files {
		column := []string{text.Snip(Printable(f.Name), nameWidth, "…")}
		if d.Known {
			column = append(column, optional("%.4f", truthPerSymbol(f)))
		}
		for _, t := range totals {
			column = append(column, matrixCell(t, f))
		}
		own := columnGap
		for _, cell := range column {
			own = max(own, columnGap+text.StringWidthWithoutEscSequences(cell))
		}
		if used += own; used > width {
			tables, used = append(tables, matrixLabels(d, totals)), labelWidth+own
		}
		s := &tables[len(tables)-1]
		s.header = append(s.header, column[0])
		for i, cell := range column[1:] {
			s.rows[i] = append(s.rows[i], cell)
		}
	}
	return tables
}

func matrixLabels(d *results.Dataset, totals []*results.Total) section {
	s := section{header: []string{"bits/" + d.Kind + when(d.Known, " (gap)")}, words: []int{0}}
	if d.Known {
		s.rows = append(s.rows, []string{"true cost"})
	}
	for _, t := range totals {
		s.rows = append(s.rows, []string{t.Plugin.Label})
	}
	return s
}

func matrixCell(t *results.Total, f *results.File) string {
	i := slices.IndexFunc(t.Cells, func(c *results.Cell) bool { return c.File.Name == f.Name })
	if i < 0 {
		return ""
	}
	c := t.Cells[i]
	if c.Status != results.OK {
		return string(c.Status)
	}
	if name, value := c.MainValue(); c.BitsPerSymbol() == nil && name != "" {
		return when(c.Undersampled, "? ") + values(map[string]float64{name: value})
	}
	return when(c.Undersampled, "? ") + optional("%.4f", c.BitsPerSymbol()) + optional(" (%+.4f)", redundancy(c))
}

func truthPerSymbol(f *results.File) *float64 {
	if f.Truth == nil || f.Symbols == 0 {
		return nil
	}
	return new(f.Truth.Bits / float64(f.Symbols))
}

// redundancy is measured from the cost of the very sample, since a good coder
// can beat the source's rate by luck.
func redundancy(c *results.Cell) *float64 {
	truth, rate := truthPerSymbol(c.File), c.BitsPerSymbol()
	if truth == nil || rate == nil {
		return nil
	}
	return new(*rate - *truth)
}

// standing says what a cell's figure is, or why it has none.
func standing(c *results.Cell) string {
	if c.Status != results.OK {
		return string(c.Status)
	}
	return meaning(c.Kind, c.Undersampled) + when(c.Warm, ", warm")
}

// cellTable has a row for each cell.
func cellTable(d *results.Dataset) section {
	s := section{
		header: []string{"plugin", "file", "is", "bytes", "bits/" + d.Kind, "gap to truth", "encode MB/s", "best", "decode MB/s", "best", "mem MB", "values"},
		words:  []int{0, 1, 2, 11},
	}
	for _, t := range slices.Concat(d.Coders, d.Estimators) {
		for _, c := range t.Cells {
			encode, decode := results.NewSpeed(c.Encode, c.File.Bytes), results.NewSpeed(c.Decode, c.File.Bytes)
			s.rows = append(s.rows, []string{
				label(c.Plugin), c.File.Name, standing(c), when(c.Status == results.OK && c.Kind == results.Coded, humanize.Comma(c.EncodedBytes)),
				optional("%.4f", c.BitsPerSymbol()), optional("%+.4f", redundancy(c)),
				speed(encode), bestSpeed(encode), speed(decode), bestSpeed(decode), memory(c.PeakBytes()), values(c.Values),
			})
		}
	}
	s.dropEmptyColumns()
	return s
}
