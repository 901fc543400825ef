// Package format writes documents. It knows nothing of results.
//
// To add a format, declare a [Format] in a file of its own, and list it in [All].
package format

import (
	"io"

	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// A Format writes the documents that it suits.
type Format struct {
	Name string
	// Suits reports whether a document has the form that Write needs.
	Suits func(doc.Document) bool
	Write func(io.Writer, doc.Document) error
	// ExportMark goes before the content of an exported file, if nothing else there tells it for a report.
	ExportMark string
	// recognize reports whether a file that starts with these bytes was exported
	// in this format. It is nil for a format whose files are no reports.
	recognize func(start []byte) bool
}

// All lists the formats, in the order in which they are offered.
var All = []Format{
	tableFormat,
	jsonFormat,
	csvFormat,
	markdownFormat,
	benchFormat,
	benchBaseFormat,
	benchHeadFormat,
	junitFormat,
	htmlFormat,
	svgFormat,
	pngFormat,
}

func hasSections(d doc.Document) bool { return d.Sections != nil }
func hasPage(d doc.Document) bool     { return d.Page != nil }
