package show

import (
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// A Sheet is a table of texts that are ready to print.
type Sheet struct {
	Header []string   `json:"header"`
	Rows   [][]string `json:"rows"`
	Notes  []string   `json:"notes"`
}

func (s Sheet) document() doc.Document { return doc.Document{Sections: s.sections, Data: s.data} }

func (s Sheet) sections(bool) []doc.Section {
	section := doc.Section{Header: s.Header, Rows: s.Rows, Notes: s.Notes}
	for col := range s.Header {
		section.Words = append(section.Words, col)
	}
	return []doc.Section{section}
}

func (s Sheet) data() any {
	return struct {
		Schema int `json:"schema"`
		Sheet
	}{schema, s}
}
