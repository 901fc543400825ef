package show

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/entrobench/entrobench/results"
)

// Several shows many results files: each on its own, what changed between two
// runs, and the history of more.
func Several(parts []results.Part) Subject {
	var s several
	for _, p := range parts {
		p.Name = results.WithoutHome(p.Name)
		s.parts = append(s.parts, p)
		subject := Stored(p.Run)
		if r, plain := subject.(run); plain {
			s.runs = append(s.runs, r)
		}
		s.subjects = append(s.subjects, subject.(pictured))
	}
	return s
}

type several struct {
	parts    []results.Part
	subjects []pictured
	runs     []run
}

// changes is nil unless there are two runs with cells in common.
func (s several) changes() *comparison {
	if len(s.runs) != 2 {
		return nil
	}
	c := comparison{results.NewComparison(s.runs[0].Run, s.runs[1].Run)}
	if !slices.ContainsFunc(c.Changes, func(c *results.Change) bool { return c.Old != nil && c.New != nil }) {
		return nil
	}
	return &c
}

func (s several) sections(wide bool) (all []section) {
	for i, subject := range s.subjects {
		all = append(append(all, section{title: "== " + s.parts[i].Name + " " + when(s.parts[i].Commit != nil, version(s.parts[i].Run))}), subject.sections(wide)...)
	}
	if c := s.changes(); c != nil {
		all = append(all, c.sections(wide)...)
	}
	return all
}

func (s several) document() any {
	doc := struct {
		Schema int           `json:"schema"`
		Cells  []cellFigures `json:"cells"`
		Runs   []any         `json:"runs"`
	}{Schema: schema}
	for i, subject := range s.subjects {
		doc.Cells, doc.Runs = append(doc.Cells, allFigures(s.parts[i].Cells)...), append(doc.Runs, subject.document())
	}
	return doc
}

func (s several) rows() any {
	type row struct {
		Run string `json:"run"`
		cellFigures
	}
	var rows []row
	for _, p := range s.parts {
		for _, c := range allFigures(p.Cells) {
			rows = append(rows, row{p.Name, c})
		}
	}
	return rows
}

// version names a run by its commit, or else by its time.
func version(r *results.Run) string {
	if r.Commit != nil {
		return fmt.Sprintf("%.8s", r.Commit.ID) + when(r.Commit.Dirty, "+changes")
	}
	return r.Started.Format("2006-01-02 15:04")
}

func (s several) picture(p *page) {
	const mostDetailed = 12
	for i, subject := range slices.Backward(s.subjects) {
		if p.source = filepath.Base(s.parts[i].Name); len(s.subjects)-i <= mostDetailed {
			subject.picture(p)
		}
	}
	if c := s.changes(); c != nil {
		c.pictureChanges(p)
	}
	p.History = history(s.runs, p)
}

// history has a chart of sizes for each dataset, and charts of speeds for each type of machine.
func history(runs []run, p *page) (charts []*chart) {
	runs = slices.Clone(runs)
	slices.SortStableFunc(runs, func(a, b run) int {
		if a.Commit != nil && b.Commit != nil {
			return cmp.Or(a.Commit.Time.Compare(b.Commit.Time), a.Started.Compare(b.Started))
		}
		return a.Started.Compare(b.Started)
	})
	byTitle := map[string]*chart{}
	libraries := map[string]string{} // the first of each label
	plugins := map[*chart][]*results.Plugin{}
	for _, r := range runs {
		add := func(title, unit string, log bool, t *results.Total, y float64) {
			c := byTitle[title]
			if c == nil {
				c = &chart{Title: private(title), X: axis{Label: "commit or time, oldest first"}, Y: axis{Label: private(unit), Log: log}}
				byTitle[title], charts = c, append(charts, c)
			}
			if name := private(version(r.Run)); !slices.Contains(c.X.Names, name) {
				c.X.Names = append(c.X.Names, name)
			}
			// One label may have stood for a Go port and then for the C library, which are two coders.
			name, library := t.Plugin.Label, libraryName(t.Plugin)
			if first := cmp.Or(libraries[name], library); first != library {
				name += " (" + library + ")"
			} else {
				libraries[name] = library
			}
			plugins[c] = append(plugins[c], t.Plugin)
			own := c.series(private(name), p.style(t.Plugin.Label))
			own.Line, own.Points = true, append(own.Points, point{X: float64(slices.Index(c.X.Names, private(version(r.Run)))), Y: y})
		}
		for _, d := range r.datasets {
			name := fmt.Sprintf("%s (data %.3x)", d.Name, dataID(d))
			for _, t := range d.Coders {
				if t.Rank == 0 || t.BitsPerSymbol == nil {
					continue
				}
				add("Size on "+name, "bits/"+d.Kind+lower, false, t, *t.BitsPerSymbol)
				if machine := fmt.Sprintf(" on %s, %s, %s", name, d.Cells[0].Machine.Type(), plural(r.Threads, "thread")); t.Encode != nil && t.Decode != nil && !d.MixedMachines {
					add("Encoding"+machine, "MB/s"+higher, true, t, t.Encode.Typical())
					add("Decoding"+machine, "MB/s"+higher, true, t, t.Decode.Typical())
				}
			}
		}
	}
	for _, c := range charts {
		c.Caption = private(implementations(plugins[c]))
	}
	return slices.DeleteFunc(charts, func(c *chart) bool {
		return !slices.ContainsFunc(c.Series, func(s *series) bool { return len(s.Points) > 1 })
	})
}

// dataID tells apart datasets of one name whose files, symbols or blocks differ.
func dataID(d *results.Dataset) []byte {
	var files []string
	for _, f := range d.Files {
		files = append(files, f.SHA256+f.Kind+f.Reading)
	}
	slices.Sort(files)
	var block int64
	for _, c := range d.Cells {
		block = max(block, c.Block)
	}
	sum := sha256.Sum256(fmt.Append(nil, files, block))
	return sum[:]
}
