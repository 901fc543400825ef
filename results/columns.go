package results

import (
	"encoding/json"
	"errors"
	"slices"
)

// The cells of a large rotation differ in a few numbers only. A record for each
// would take more room than the small file that it tells of.

// storedFiles is a files record. Its files have the ids from First on, and are as Like in all that has no column.
type storedFiles struct {
	First   int      `json:"first_id"`
	Like    *File    `json:"like"`
	Names   []string `json:"name"`
	SHA256  []string `json:"sha256"`
	Bytes   []int64  `json:"bytes"`
	Symbols []int64  `json:"symbols"`
}

// storedCells is a cells record. Its cells are as Like in all that has no column.
type storedCells struct {
	Like         storedCell `json:"like"`
	Files        []int      `json:"file"`
	EncodedBytes []int64    `json:"encoded_bytes"`
	// These two are left out if the cells have none.
	Records       []int64 `json:"records,omitempty"`
	UnprimedBytes []int64 `json:"unprimed_bytes,omitempty"`
	// These are by Direction.
	Nanos  [len(Directions)][]float64 `json:"ns"`
	Best   [len(Directions)][]float64 `json:"best_ns"`
	Margin [len(Directions)][]float64 `json:"margin"`
}

// alike groups the cells that columns can hold, in the order of their first. Any other is alone.
func alike(cells []*Cell) (groups [][]*Cell) {
	type shared struct {
		series [len(Directions)]*Series
		file   File
	}
	index := map[shared]int{}
	for _, c := range cells {
		key := shared{file: c.File.withoutColumns()}
		for d, t := range c.Timings {
			key.series[d] = t.Series
		}
		i, found := index[key]
		if found && c.Interrupted == groups[i][0].Interrupted && slices.Equal(c.Notes, groups[i][0].Notes) {
			groups[i] = append(groups[i], c)
			continue
		}
		if !found && c.pooled() {
			index[key] = len(groups)
		}
		groups = append(groups, []*Cell{c})
	}
	return groups
}

func (f File) withoutColumns() File {
	f.Name, f.SHA256, f.Bytes, f.Symbols = "", "", 0, 0
	return f
}

func (w *Writer) columns(cells []*Cell) {
	w.defineFiles(cells)
	stored := storedCells{Like: w.defineAll(cells[0])}
	for _, c := range cells {
		w.size(c)
		stored.Files = append(stored.Files, w.ids[c.File])
		stored.EncodedBytes = append(stored.EncodedBytes, c.EncodedBytes)
		if c.InRecords() {
			stored.Records = append(stored.Records, c.Records)
		}
		if c.Dictionary != nil {
			stored.UnprimedBytes = append(stored.UnprimedBytes, c.UnprimedBytes)
		}
		for d, t := range c.Timings {
			stored.Nanos[d] = append(stored.Nanos[d], t.Nanos)
			stored.Best[d] = append(stored.Best[d], t.Best)
			stored.Margin[d] = append(stored.Margin[d], t.Margin)
		}
	}
	w.record(cellsRecord, stored)
}

func (w *Writer) defineFiles(cells []*Cell) {
	stored := storedFiles{First: len(w.ids) + 1, Like: new(cells[0].File.withoutColumns())}
	for _, c := range cells {
		f := c.File
		if _, known := w.ids[f]; known {
			continue
		}
		w.ids[f] = len(w.ids) + 1
		stored.Names = append(stored.Names, f.Name)
		stored.SHA256 = append(stored.SHA256, f.SHA256)
		stored.Bytes = append(stored.Bytes, f.Bytes)
		stored.Symbols = append(stored.Symbols, f.Symbols)
	}
	if stored.Names != nil {
		w.record(filesRecord, stored)
	}
}

var errColumns = errors.New("a record's columns differ in length")

func (r *reader) fileColumns(text []byte) error {
	stored := storedFiles{}
	if err := json.Unmarshal(text, &stored); err != nil {
		return err
	}
	n := len(stored.Names)
	if stored.Like == nil || len(stored.SHA256) != n || len(stored.Bytes) != n || len(stored.Symbols) != n {
		return errColumns
	}
	for i := range n {
		f := *stored.Like
		f.Name = stored.Names[i]
		f.SHA256 = stored.SHA256[i]
		f.Bytes = stored.Bytes[i]
		f.Symbols = stored.Symbols[i]
		r.values[stored.First+i] = &f
	}
	return nil
}

func (r *reader) cellColumns(text []byte) error {
	stored := storedCells{Like: storedCell{Cell: &Cell{}}}
	if err := json.Unmarshal(text, &stored); err != nil {
		return err
	}
	r.samples.Reset() // it holds only sizes, which the record has too
	n := len(stored.Files)
	uneven := func(column []float64) bool { return len(column) != n }
	times := slices.Concat(stored.Nanos[:], stored.Best[:], stored.Margin[:])
	if len(stored.EncodedBytes) != n || slices.ContainsFunc(times, uneven) || len(stored.Like.Timings) != len(Directions) {
		return errColumns
	}
	for i := range n {
		own := stored.Like
		own.Cell = new(*own.Cell)
		own.Notes = slices.Clone(own.Notes)
		own.File = stored.Files[i]
		own.EncodedBytes = stored.EncodedBytes[i]
		if len(stored.Records) == n {
			own.Records = stored.Records[i]
		}
		if len(stored.UnprimedBytes) == n {
			own.UnprimedBytes = stored.UnprimedBytes[i]
		}
		own.Timings = slices.Clone(own.Timings)
		for d := range own.Timings {
			own.Timings[d].Timing = Timing{Nanos: stored.Nanos[d][i], Best: stored.Best[d][i], Margin: stored.Margin[d][i]}
		}
		if err := r.add(own); err != nil {
			return err
		}
	}
	return nil
}
