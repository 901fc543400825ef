package doc

import (
	"encoding/json"
	"slices"
)

// TerminalWidth is the most columns that a section takes in a terminal, and
// ColumnGap the space before each column of its table.
const (
	TerminalWidth = 100
	ColumnGap     = 2
)

// A Section is a titled table with notes, any part of which may be empty.
type Section struct {
	Title  string
	Header []string
	Rows   [][]string
	// Words lists the columns that hold words, not figures. They are aligned left, and wrap.
	Words []int
	Notes []string
	// Code holds lines to be copied as they are, which follow the notes.
	Code []string
	// Folded says to show only the title until the reader asks, where a format can.
	Folded bool
}

// AddRow appends a row, with empty cells for the columns that it leaves out at the end.
func (s *Section) AddRow(cells ...string) {
	row := make([]string, len(s.Header))
	copy(row, cells)
	s.Rows = append(s.Rows, row)
}

// Note adds a note, unless it is empty or already there.
func (s *Section) Note(note string) {
	if note != "" && !slices.Contains(s.Notes, note) {
		s.Notes = append(s.Notes, note)
	}
}

// NoteIf adds a note if it applies.
func (s *Section) NoteIf(applies bool, note string) {
	if applies {
		s.Note(note)
	}
}

// DropEmptyColumns removes the columns that no row fills.
func (s *Section) DropEmptyColumns() {
	for col := len(s.Header) - 1; col >= 0; col-- {
		if !slices.ContainsFunc(s.Rows, func(row []string) bool { return row[col] != "" }) {
			s.dropColumn(col)
		}
	}
}

func (s *Section) dropColumn(col int) {
	s.Header = slices.Delete(s.Header, col, col+1)
	for i, row := range s.Rows {
		s.Rows[i] = slices.Delete(row, col, col+1)
	}
	s.Words = slices.DeleteFunc(s.Words, func(c int) bool { return c == col })
	for i, c := range s.Words {
		if c > col {
			s.Words[i]--
		}
	}
}

// MarshalJSON gives the section as a Page carries it, with every text Private.
func (s Section) MarshalJSON() ([]byte, error) {
	var rows [][]Private
	for _, row := range s.Rows {
		rows = append(rows, privately(row))
	}
	return json.Marshal(map[string]any{
		"title":  Private(s.Title),
		"header": privately(s.Header),
		"rows":   rows,
		"words":  s.Words,
		"notes":  privately(slices.Concat(s.Notes, s.Code)),
	})
}
