package show

import (
	"path/filepath"
	"slices"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// Several shows many results files: each on its own, what changed between two
// runs, and the history of more.
func Several(parts []results.Part) Subject {
	var s several
	for _, part := range parts {
		part.Name = results.WithoutHome(part.Name)
		subject := stored(part.Run)
		s.parts = append(s.parts, part)
		s.subjects = append(s.subjects, subject)
		if r, isRun := subject.(run); isRun {
			s.runs = append(s.runs, r)
		}
	}
	return s
}

type several struct {
	parts    []results.Part
	subjects []pictured // one for each part
	runs     []run      // the subjects that are neither checks nor curves
}

func (s several) document() doc.Document {
	return doc.Document{Sections: s.sections, Data: s.data, Rows: s.rows, Page: pageOf(s)}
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

func (s several) sections(wide bool) (all []doc.Section) {
	for i, part := range s.parts {
		all = append(all, doc.Section{Title: "== " + part.Name + " " + when(part.Commit != nil, version(part.Run))})
		all = append(all, s.subjects[i].document().Sections(wide)...)
	}
	if c := s.changes(); c != nil {
		all = append(all, c.sections(wide)...)
	}
	return all
}

func (s several) data() any {
	var cells []doc.Record
	var runs []any
	for i, part := range s.parts {
		cells = append(cells, cellRecords(part.Cells)...)
		runs = append(runs, s.subjects[i].document().Data())
	}
	data := newData()
	data.Add("cells", cells)
	data.Add("runs", runs)
	return data
}

func (s several) rows() (rows []doc.Record) {
	for _, part := range s.parts {
		name := doc.Record{{Name: "run", Value: part.Name}}
		for _, c := range part.Cells {
			rows = append(rows, slices.Concat(name, cellRecord(c)))
		}
	}
	return rows
}

// picture shows the last files in detail, newest first, and all runs in the history.
func (s several) picture(p *page) {
	const mostDetailed = 12
	oldest := max(0, len(s.parts)-mostDetailed)
	for i := len(s.parts) - 1; i >= oldest; i-- {
		p.source = filepath.Base(s.parts[i].Name)
		s.subjects[i].picture(p)
	}
	if c := s.changes(); c != nil {
		c.pictureChanges(p)
	}
	p.History = historyCharts(p, s.runs)
}
