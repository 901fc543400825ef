package show

import (
	"fmt"
	"slices"

	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// A Listing shows what a user can name.
type Listing []Entry

// An Entry is a plugin, a corpus or the like.
type Entry struct {
	Kind   string  `json:"kind"`
	Name   string  `json:"name"`
	Doc    string  `json:"doc"`
	Params []Param `json:"params,omitempty"`
}

// A Param is a parameter of an Entry.
type Param struct {
	Name     string `json:"name"`
	Default  string `json:"default,omitempty"`
	Required bool   `json:"required,omitempty"`
	Range    string `json:"range"`
	Doc      string `json:"doc"`
}

func (l Listing) document() doc.Document {
	return doc.Document{Sections: l.sections, Data: l.data, Rows: l.rows}
}

// sections has a table for each kind.
func (l Listing) sections(bool) (all []doc.Section) {
	for _, e := range l {
		i := slices.IndexFunc(all, func(s doc.Section) bool { return s.Header[0] == e.Kind })
		if i < 0 {
			i = len(all)
			all = append(all, doc.Section{Header: []string{e.Kind, ""}, Words: []int{0, 1}})
		}
		all[i].AddRow(e.Name, e.Doc)
		for _, p := range e.Params {
			limits := p.Range + when(p.Required, ", required")
			all[i].AddRow("", fmt.Sprintf("  %s=%s (%s): %s", p.Name, p.Default, limits, p.Doc))
		}
	}
	return all
}

func (l Listing) data() any {
	data := newData()
	data.Add("entries", l)
	return data
}

// rows has one for each entry, and one for each of its parameters.
func (l Listing) rows() (rows []doc.Record) {
	for _, e := range l {
		rows = append(rows, listingRecord(e, Param{}))
		for _, p := range e.Params {
			rows = append(rows, listingRecord(Entry{Kind: e.Kind, Name: e.Name}, p))
		}
	}
	return rows
}

func listingRecord(e Entry, p Param) (r doc.Record) {
	r.Add("kind", e.Kind)
	r.Add("name", e.Name)
	r.Add("doc", e.Doc)
	r.Add("param_name", p.Name)
	r.AddOptional("param_default", p.Default)
	r.AddOptional("param_required", p.Required)
	r.Add("param_range", p.Range)
	r.Add("param_doc", p.Doc)
	return r
}
