// Package doc holds the plain values that a report is made of. Package show
// fills them in from results, and package format writes them out. They know
// neither, and their texts are plain: each format escapes them.
package doc

import "io"

// A Document is one subject in all the forms that it has. Each form is made only
// when a format asks for it, and is nil if the subject lacks it.
type Document struct {
	// Sections is the form for people. wide allows tables that no terminal would hold.
	Sections func(wide bool) []Section
	// Data is the form for programs, as a value that encoding/json can marshal.
	Data func() any
	// Rows is a flat table. All its records have the same fields.
	Rows func() []Record
	// Cases has the parts that pass or fail.
	Cases func() []Case
	// Page has the charts, and the tables that go with them. The caller owns the result.
	Page func() *Page
	// Bench writes a results file. BenchBase and BenchHead write the sides of a check.
	Bench, BenchBase, BenchHead func(io.Writer) error
}

// A Case is one test, as a CI server shows it.
type Case struct {
	Class, Name string
	Status      Status
	// Reason says why the case failed or was skipped.
	Reason string
	Output string
}

// A Status says how a Case ended.
type Status int

// The statuses.
const (
	Passed Status = iota
	Failed
	Skipped
)
