package results

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Format is the version of the results file that this release writes.
const Format = 2

// A results file is Go benchmark text. Samples are benchmark lines; all else
// is in records, which are comment lines of the form "# kind {JSON}".
const (
	runRecord     = "entrobench"
	machineRecord = "machine"
	buildRecord   = "build"
	pluginRecord  = "plugin"
	fileRecord    = "file"
	seriesRecord  = "series"
	cellRecord    = "cell"
	// These two hold the files and the cells of a large rotation, in columns.
	filesRecord = "files"
	cellsRecord = "cells"
	// continued stands before each piece but the last of a long record.
	continued = "+"
	// maxPiece keeps lines under the 64 KiB that benchstat reads.
	maxPiece = 60_000
)

// A definition gives a value the number by which later records name it.
type definition[T any] struct {
	ID    int `json:"id"`
	Build int `json:"build,omitempty"` // of a plugin
	Value *T  `json:"is"`
}

// storedCell is a cell record. It follows the cell's benchmark lines, so a cell
// is in the file whole or not at all.
type storedCell struct {
	Plugin  int `json:"plugin"`
	File    int `json:"file"`
	Machine int `json:"machine"`
	// Timings is by Direction, or empty.
	Timings []storedTiming `json:"timings,omitempty"`
	*Cell
}

type storedTiming struct {
	// Series is 0 for a direction that has none.
	Series int `json:"series"`
	Timing
}

// The units of benchmark lines that are no Metrics. A speed follows from the mean time, and is there for benchstat.
const (
	unitSpeed     Unit = "MB/s"
	unitSize      Unit = "encoded-bytes"
	unitPerSymbol Unit = "bits/symbol"
)

// benchmarkBase starts the names of samples, by Direction.
var benchmarkBase = [...]string{"Encode", "Decode"}

// benchmarkName names a cell's lines so that benchstat can split them by key.
func (k Key) benchmarkName(base string, sweepsThreads bool) string {
	name := base + "/plugin=" + escape(k.Plugin) + "/file=" + escape(k.File)
	if k.Kind != "byte" {
		name += "/symbols=" + k.Kind
	}
	if k.Block > 0 {
		name += fmt.Sprint("/block=", k.Block)
	}
	if k.Lines {
		name += "/records=lines"
	}
	if sweepsThreads {
		name += fmt.Sprint("/threads=", k.Threads)
	}
	if k.Side != "" {
		name += "/side=" + escape(string(k.Side))
	}
	return name
}

// procsSuffix is what benchstat would take for GOMAXPROCS and drop.
var procsSuffix = regexp.MustCompile(`-(\d+)$`)

// escape percent-encodes what would end or split a benchmark's name.
func escape(part string) string {
	var b strings.Builder
	for _, c := range part {
		if c != '/' && c != '%' && unicode.IsGraphic(c) && !unicode.IsSpace(c) {
			b.WriteRune(c)
			continue
		}
		for _, octet := range utf8.AppendRune(nil, c) {
			fmt.Fprintf(&b, "%%%02X", octet)
		}
	}
	return procsSuffix.ReplaceAllString(b.String(), "%2D$1")
}
