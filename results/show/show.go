// Package show writes results for people and programs.
//
// A [Subject] is something to show, such as a [Run] or a [Check]. This package
// decides what to say about it, and says that in the plain values of internal/doc:
// sections, records, test cases and a page of charts. internal/format decides how
// to write those, and knows nothing of results. So a new subject needs no change
// in any format, and a new format none in any subject.
package show

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/gate"
	"github.com/entrobench/entrobench/results/show/internal/doc"
	"github.com/entrobench/entrobench/results/show/internal/format"
)

// schema is the version of the JSON output.
const schema = 1

// A Subject is something to show, such as a run or a comparison.
type Subject interface {
	// document must not read the results, since Formats is given subjects that have none.
	document() doc.Document
}

// Stored shows a results file as the command that made it did.
func Stored(r *results.Run) Subject { return stored(r) }

func stored(r *results.Run) pictured {
	switch {
	case r.Gate != nil:
		return check{gate.Judge(r)}
	case r.Search != nil:
		return pick{newRun(r)}
	case r.Over != "":
		return newCurves(r)
	}
	return newRun(r)
}

// Formats lists the formats that suit a subject like any of these.
func Formats(like ...Subject) (names []string) {
	for _, f := range format.All {
		if slices.ContainsFunc(like, func(s Subject) bool { return f.Suits(s.document()) }) {
			names = append(names, f.Name)
		}
	}
	return names
}

// Write shows s in one of its Formats.
func Write(w io.Writer, name string, s Subject) error {
	f, err := findFormat(name, s)
	if err != nil {
		return err
	}
	return f.Write(w, s.document())
}

// Export returns the content of a file that shows s in one of its Formats.
func Export(name string, s Subject) ([]byte, error) {
	f, err := findFormat(name, s)
	if err != nil {
		return nil, err
	}
	content := bytes.NewBufferString(f.ExportMark)
	err = f.Write(content, s.document())
	return content.Bytes(), err
}

func findFormat(name string, s Subject) (format.Format, error) {
	for _, f := range format.All {
		if f.Name == name && f.Suits(s.document()) {
			return f, nil
		}
	}
	return format.Format{}, fmt.Errorf("these results have no %s form", name)
}

// IsReport reports whether a file that starts with these bytes came from Export.
// A kilobyte is enough. The bench formats are results files, and no reports.
func IsReport(start []byte) bool { return format.IsReport(start) }

// Printable spells out control characters, so that a name cannot break a line
// or steer the terminal.
func Printable(s string) string { return doc.Printable(s) }

// newData starts the JSON form of a subject.
func newData() doc.Record { return doc.Record{{Name: "schema", Value: schema}} }
