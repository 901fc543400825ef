// Package show writes results for people and programs. To add a format, write
// a function of a Subject, add a line to formats, and let IsReport know its start.
package show

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/gate"
)

// schema is the version of the JSON output.
const schema = 1

// A Subject is something to show, such as a run or a comparison.
type Subject interface {
	// sections is the form for people. wide allows tables that no terminal would hold.
	sections(wide bool) []section
	// document is the form for JSON.
	document() any
}

// Stored shows a results file as the command that made it did.
func Stored(r *results.Run) Subject {
	switch {
	case r.Gate != nil:
		return Check(gate.Judge(r))
	case r.Over != "":
		return Curves(r)
	}
	return Run(r)
}

// A format writes the subjects that it suits.
type format struct {
	name  string
	suits func(Subject) bool
	write func(io.Writer, Subject) error
}

// newFormat makes a format for the subjects of type S.
func newFormat[S any](name string, write func(io.Writer, S) error) format {
	return format{
		name:  name,
		suits: func(s Subject) bool { _, ok := s.(S); return ok },
		write: func(w io.Writer, s Subject) error { return write(w, s.(S)) },
	}
}

var formats = []format{
	newFormat("table", writeTable),
	newFormat("json", writeJSON),
	newFormat("csv", writeCSV),
	newFormat("markdown", writeMarkdown),
	newFormat("bench", writeBench),
	newFormat("bench-base", writeSide(results.Base)),
	newFormat("bench-head", writeSide(results.Head)),
	newFormat("junit", writeJUnit),
	newFormat("html", writeHTML),
	newFormat("svg", writeSVG),
	newFormat("png", writePNG),
}

// Formats lists the formats that suit a subject like any of these.
func Formats(like ...Subject) (names []string) {
	for _, f := range formats {
		if slices.ContainsFunc(like, f.suits) {
			names = append(names, f.name)
		}
	}
	return names
}

// Write shows s in one of its Formats.
func Write(w io.Writer, name string, s Subject) error {
	for _, f := range formats {
		if f.name == name && f.suits(s) {
			return f.write(w, s)
		}
	}
	return fmt.Errorf("these results have no %s form", name)
}

func writeJSON(w io.Writer, s Subject) error {
	e := json.NewEncoder(w)
	e.SetIndent("", "  ")
	return e.Encode(s.document())
}

// A storable subject is the content of one results file.
type storable interface {
	Write(io.Writer) error
}

func writeBench(w io.Writer, s storable) error { return s.Write(w) }
