package show

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/entrobench/entrobench/results"
)

// Comparison shows what changed between two stored runs.
func Comparison(c *results.Comparison) Subject { return comparison{c} }

type comparison struct {
	*results.Comparison
}

func (c comparison) result() string {
	if !c.Failed() && c.Void() != nil {
		return "VOID"
	}
	return verdictWord(c.Failed())
}

// voidReason is "" if the comparison is not void.
func (c comparison) voidReason() string {
	if err := c.Void(); err != nil {
		return err.Error()
	}
	return ""
}

func (c comparison) sections(wide bool) []section {
	s := section{header: []string{"outcome", "plugin", "file", "old", "new", "size", "encode", "decode"}, words: []int{0, 1, 2}}
	var outcomes []results.Outcome
	var failed []*results.Cell
	for _, change := range c.Changes {
		outcomes = append(outcomes, change.Outcome)
		if change.Outcome == results.Broken || change.Outcome == results.Lost && change.New != nil {
			failed = append(failed, change.New)
		}
		if change.Outcome == results.Same && change.Encode == nil && len(c.Changes) > 30 {
			continue
		}
		s.rows = append(s.rows, []string{
			string(change.Outcome), change.Key.Plugin, fileLabel(change.Key), size(change.Old), size(change.New),
			when(change.Outcome != results.Same, percent(change.Size)), speedChange(change.Encode), speedChange(change.Decode),
		})
		s.note(change.Encode != nil, "speeds are indicative and decide nothing: separate runs differ by chance; ~ is p ≥ 0.05, + is faster. To test speed, use entrobench check")
		s.note(change.Encode != nil && change.Old.Machine.Type() != change.New.Machine.Type(), mixedNote)
	}
	s.noteSides("old", c.Old, "new", c.New)
	s.notes = append(s.notes, c.Warnings()...)
	s.note(c.Void() != nil, c.voidReason())
	s.title = c.result() + ": " + tally(outcomes)
	s.dropEmptyColumns()
	return append([]section{s}, remarks(failed, wide)...)
}

// tally counts words that come sorted.
func tally[T ~string](words []T) string {
	counts := map[T]int{}
	for _, word := range words {
		counts[word]++
	}
	var parts []string
	for _, word := range slices.Compact(words) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[word], word))
	}
	return strings.Join(parts, ", ")
}

func verdictWord(failed bool) string {
	if failed {
		return "FAIL"
	}
	return "PASS"
}

// fileLabel tells apart the cells of one plugin and file.
func fileLabel(k results.Key) string {
	return k.File + when(k.Kind != "byte", " by "+k.Kind) + when(k.Block > 0, fmt.Sprint(" in blocks of ", k.Block))
}

func size(c *results.Cell) string {
	switch {
	case c == nil:
		return ""
	case c.Status != results.OK:
		return string(c.Status)
	case c.Kind == results.Coded:
		return humanize.Comma(c.EncodedBytes) + " B"
	}
	return optional("%.4f bits", c.Rate)
}

func speedChange(s *results.SpeedChange) string {
	switch {
	case s == nil:
		return ""
	case s.P >= 0.05:
		return "~"
	}
	return fmt.Sprintf("%+.1f%%", 100*s.Relative())
}

type changeFigures struct {
	Plugin            string          `json:"plugin"`
	File              string          `json:"file"`
	SymbolKind        string          `json:"symbol_kind"`
	Block             int64           `json:"block,omitempty"`
	Outcome           results.Outcome `json:"outcome"`
	Fails             bool            `json:"fails"`
	Error             string          `json:"error,omitempty"`
	OldImplementation string          `json:"old_implementation,omitempty"`
	NewImplementation string          `json:"new_implementation,omitempty"`
	OldBytes          *int64          `json:"old_encoded_bytes,omitempty"`
	NewBytes          *int64          `json:"new_encoded_bytes,omitempty"`
	OldRate           *float64        `json:"old_bits_per_symbol,omitempty"`
	NewRate           *float64        `json:"new_bits_per_symbol,omitempty"`
	Size              *float64        `json:"size_change,omitempty"`
	EncodeChange      *float64        `json:"encode_speed_change,omitempty"`
	EncodeP           *float64        `json:"encode_p,omitempty"`
	DecodeChange      *float64        `json:"decode_speed_change,omitempty"`
	DecodeP           *float64        `json:"decode_p,omitempty"`
}

func (c comparison) rows() any {
	rows := make([]changeFigures, len(c.Changes))
	for i, change := range c.Changes {
		k := change.Key
		f := changeFigures{
			Plugin: k.Plugin, File: k.File, SymbolKind: k.Kind, Block: k.Block,
			Outcome: change.Outcome, Fails: change.Outcome.Fails(), Size: change.Size,
		}
		if change.Old != nil {
			old := newCellFigures(change.Old)
			f.OldBytes, f.OldRate, f.OldImplementation = old.EncodedBytes, old.BitsPerSymbol, old.Implementation
		}
		if change.New != nil {
			now := newCellFigures(change.New)
			f.NewBytes, f.NewRate, f.Error = now.EncodedBytes, now.BitsPerSymbol, now.Error
			f.NewImplementation = now.Implementation
		}
		if s := change.Encode; s != nil {
			f.EncodeChange, f.EncodeP = new(s.Relative()), &s.P
		}
		if s := change.Decode; s != nil {
			f.DecodeChange, f.DecodeP = new(s.Relative()), &s.P
		}
		rows[i] = f
	}
	return rows
}

func (c comparison) document() any {
	return struct {
		Schema   int      `json:"schema"`
		Passed   bool     `json:"passed"`
		Void     string   `json:"void,omitempty"`
		Warnings []string `json:"warnings,omitempty"`
		Changes  any      `json:"changes"`
	}{schema, !c.Failed() && c.Void() == nil, c.voidReason(), c.Warnings(), c.rows()}
}
