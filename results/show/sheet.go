package show

// A Sheet is a table of texts that are ready to print.
type Sheet struct {
	Header []string   `json:"header"`
	Rows   [][]string `json:"rows"`
	Notes  []string   `json:"notes"`
}

func (s Sheet) sections(bool) []section {
	return []section{{header: s.Header, rows: s.Rows, notes: s.Notes, words: []int{0, 1, 2, 3, 4}[:len(s.Header)]}}
}

func (s Sheet) document() any {
	return struct {
		Schema int `json:"schema"`
		Sheet
	}{schema, s}
}
