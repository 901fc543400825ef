package show

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// addOrigin says what it takes to repeat a run.
func (p *page) addOrigin(r *results.Run) {
	p.Origins = append(p.Origins, originFacts(p.source, r), originData(r), originPlugins(r), originLibraries(r))
}

// distinct returns the first cell for each value of a key.
func distinct(r *results.Run, key func(*results.Cell) string) (cells []*results.Cell) {
	for _, group := range results.GroupBy(r.Cells, key) {
		cells = append(cells, group[0])
	}
	return cells
}

func originFacts(title string, r *results.Run) doc.Section {
	var command []string
	for _, arg := range r.Command {
		command = append(command, doc.Private(arg).String())
	}
	s := doc.Section{Title: title, Header: []string{"fact", "value"}, Words: []int{0, 1}}
	s.AddRow("command", shellescape.QuoteCommand(command))
	s.AddRow("started", r.Started.Format("2006-01-02 15:04 MST"))
	s.AddRow("entrobench", r.Entrobench)
	if r.Commit != nil {
		s.AddRow("commit", r.Commit.ID+when(r.Commit.Dirty, ", with changes that were not committed"))
	}
	for _, c := range distinct(r, func(c *results.Cell) string { return c.Machine.Type() }) {
		s.AddRow("machine", c.Machine.Type())
	}
	return s
}

func originData(r *results.Run) doc.Section {
	s := doc.Section{Title: "Data", Header: []string{"file", "bytes", "SHA-256"}, Words: []int{0, 2}}
	for _, c := range distinct(r, func(c *results.Cell) string { return c.File.Name + "\x00" + c.File.SHA256 }) {
		s.AddRow(c.File.Name, plural(int(c.File.Bytes), "byte"), c.File.SHA256)
	}
	return s
}

func originPlugins(r *results.Run) doc.Section {
	s := doc.Section{
		Title:  "Plugins",
		Header: []string{"plugin", "spec", "library", "executable's SHA-256", "files"},
		Words:  []int{0, 1, 2, 3, 4},
	}
	identity := func(c *results.Cell) string {
		return fmt.Sprintln(c.Plugin.Label, c.Plugin.Spec, c.Plugin.Build.SHA256, c.Plugin.Files)
	}
	for _, c := range distinct(r, identity) {
		p := c.Plugin
		var files []string
		for _, name := range slices.Sorted(maps.Keys(p.Files)) {
			files = append(files, name+" "+p.Files[name])
		}
		s.AddRow(p.Label, p.Spec, p.Implementation, p.Build.SHA256, strings.Join(files, ", "))
	}
	s.DropEmptyColumns()
	return s
}

func originLibraries(r *results.Run) doc.Section {
	s := doc.Section{Title: "Libraries", Header: []string{"executable", "library", "version"}, Words: []int{0, 1, 2}}
	for _, c := range distinct(r, func(c *results.Cell) string { return c.Plugin.Build.SHA256 }) {
		build := c.Plugin.Build
		for _, name := range slices.Sorted(maps.Keys(build.Libraries)) {
			s.AddRow(fmt.Sprintf("%.8s", build.SHA256), name, build.Libraries[name])
		}
	}
	return s
}
