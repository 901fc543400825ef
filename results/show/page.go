package show

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"maps"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/entrobench/entrobench/results"
)

// A pictured subject has charts.
type pictured interface {
	Subject
	picture(p *page)
}

// A page is all that the HTML report shows. Its script only lays it out.
type page struct {
	Views   []*view  `json:"views"`
	Changes panel    `json:"changes"`
	Curves  panel    `json:"curves"`
	History []*chart `json:"history"`
	Origins []sheet  `json:"origins"`
	Palette []string `json:"palette"`

	source string // the file being pictured, if there are several
	styles map[string]int
}

type panel struct {
	Charts []*chart `json:"charts"`
	Sheets []sheet  `json:"sheets"`
}

// A sheet is a section for the page.
type sheet struct {
	Title  private     `json:"title"`
	Header []private   `json:"header"`
	Rows   [][]private `json:"rows"`
	Words  []int       `json:"words"`
	Notes  []private   `json:"notes"`
}

func sheets(sections ...section) (all []sheet) {
	for _, s := range sections {
		own := sheet{Title: private(s.title), Header: privately(s.header), Words: s.words, Notes: privately(s.notes)}
		for _, row := range s.rows {
			own.Rows = append(own.Rows, privately(row))
		}
		all = append(all, own)
	}
	return all
}

func newPage(s pictured) *page {
	p := &page{Palette: palette, styles: map[string]int{}}
	s.picture(p)
	return p
}

// family is a label without its arguments, which all of a coder's levels share.
func family(label string) string {
	name, _, _ := strings.Cut(label, ":")
	return name
}

// style gives a plugin the same colour and shape in every chart.
func (p *page) style(label string) int {
	if _, known := p.styles[family(label)]; !known {
		p.styles[family(label)] = len(p.styles)
	}
	return p.styles[family(label)]
}

// addOrigin says what it takes to repeat a run.
func (p *page) addOrigin(r *results.Run) {
	var command []string
	for _, arg := range r.Command {
		command = append(command, private(arg).String())
	}
	facts := section{title: p.source, header: []string{"fact", "value"}, words: []int{0, 1}, rows: [][]string{
		{"command", shellescape.QuoteCommand(command)}, {"started", r.Started.Format("2006-01-02 15:04 MST")}, {"entrobench", r.Entrobench},
	}}
	if r.Commit != nil {
		facts.rows = append(facts.rows, []string{"commit", r.Commit.ID + when(r.Commit.Dirty, ", with changes that were not committed")})
	}
	data := section{title: "Data", header: []string{"file", "bytes", "SHA-256"}, words: []int{0, 2}}
	plugins := section{title: "Plugins", header: []string{"plugin", "spec", "library", "executable's SHA-256", "files"}, words: []int{0, 1, 2, 3, 4}}
	libraries := section{title: "Libraries", header: []string{"executable", "library", "version"}, words: []int{0, 1, 2}}
	seen := map[string]bool{}
	first := func(parts ...string) bool {
		key := strings.Join(parts, "\x00")
		defer func() { seen[key] = true }()
		return !seen[key]
	}
	for _, c := range r.Cells {
		build := c.Plugin.Build
		if first("machine", c.Machine.Type()) {
			facts.rows = append(facts.rows, []string{"machine", c.Machine.Type()})
		}
		if first("file", c.File.Name, c.File.SHA256) {
			data.rows = append(data.rows, []string{c.File.Name, plural(int(c.File.Bytes), "byte"), c.File.SHA256})
		}
		if first("plugin", c.Plugin.Label, c.Plugin.Spec, build.SHA256, fmt.Sprint(c.Plugin.Files)) {
			var files []string
			for _, name := range slices.Sorted(maps.Keys(c.Plugin.Files)) {
				files = append(files, name+" "+c.Plugin.Files[name])
			}
			plugins.rows = append(plugins.rows, []string{c.Plugin.Label, c.Plugin.Spec, c.Plugin.Implementation, build.SHA256, strings.Join(files, ", ")})
		}
		if first("build", build.SHA256) {
			for _, name := range slices.Sorted(maps.Keys(build.Libraries)) {
				libraries.rows = append(libraries.rows, []string{build.SHA256[:min(8, len(build.SHA256))], name, build.Libraries[name]})
			}
		}
	}
	plugins.dropEmptyColumns()
	p.Origins = append(p.Origins, sheets(facts, data, plugins, libraries)...)
}

var (
	//go:embed web/page.html
	pageHTML string
	//go:embed web/page.css
	pageCSS template.CSS
	//go:embed web/charts.js
	chartsJS template.JS
	//go:embed web/page.js
	pageJS template.JS
	//go:embed web/chart.js/chart.umd.min.js
	libraryJS template.JS
)

func writeHTML(w io.Writer, s pictured) error {
	t, err := template.New("").Parse(pageHTML)
	if err != nil {
		return err
	}
	return t.Execute(w, map[string]any{"Style": pageCSS, "Scripts": []template.JS{libraryJS, chartsJS, pageJS}, "Page": newPage(s)})
}
