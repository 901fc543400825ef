package show

import (
	"fmt"
	"slices"
	"strings"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// remarks lists failed and skipped cells, and plugins' notes. Only a wide form has them all.
func remarks(cells []*results.Cell, wide bool) (all []doc.Section) {
	const mostLines = 20
	titles := map[results.Status]string{results.Failed: "Failed", results.Skipped: "Skipped", results.OK: "Notes"}
	for _, status := range []results.Status{results.Failed, results.Skipped, results.OK} {
		lines := remarkLines(cells, status)
		if !wide && len(lines) > mostLines {
			more := fmt.Sprintf("and %d more; --format json has them all", len(lines)-mostLines)
			lines = append(lines[:mostLines], more)
		}
		if len(lines) > 0 {
			all = append(all, doc.Section{Title: titles[status], Notes: lines})
		}
	}
	return all
}

// remarkLines covers the cells of one status. Those of a plugin that say the same share a line.
func remarkLines(cells []*results.Cell, status results.Status) (lines []string) {
	who := func(c *results.Cell) string { return when(c.Side == results.Base, "base ") + c.Plugin.Label }
	what := func(c *results.Cell) string { return c.Error + strings.Join(c.Notes, "; ") }
	cells = slices.DeleteFunc(slices.Clone(cells), func(c *results.Cell) bool {
		return c.Status != status || what(c) == ""
	})
	for _, same := range results.GroupBy(cells, func(c *results.Cell) string { return who(c) + "\x00" + what(c) }) {
		first := same[0]
		files := len(results.GroupBy(same, func(c *results.Cell) string { return c.File.Name }))
		where := first.File.Name + when(files > 1, " and "+plural(files-1, "more file"))
		if len(same) == 1 && first.Status != results.OK {
			where = first.Qualify(where)
		}
		lines = append(lines, who(first)+" on "+where+": "+what(first))
	}
	return lines
}
