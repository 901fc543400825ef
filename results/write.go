package results

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"unicode/utf8"
)

// A Writer appends cells to a results file.
type Writer struct {
	// Out may be changed between cells.
	Out io.Writer
	buf bytes.Buffer
	ids map[any]int
	err error
	// sweepsThreads puts the threads in the names of benchmarks. Otherwise runs on other threads still pair.
	sweepsThreads bool
}

// NewWriter starts a results file with what the run holds so far.
func NewWriter(out io.Writer, r *Run) (*Writer, error) {
	w, h := &Writer{Out: out, ids: map[any]int{}, sweepsThreads: r.sweepsThreads()}, r.Header
	h.Format = Format
	w.record(runRecord, h)
	fmt.Fprintf(&w.buf, "Unit %s assume=exact\nUnit %s assume=exact\n", unitSize, unitPerSymbol)
	if err := w.flush(); err != nil {
		return nil, err
	}
	return w, w.Write(r.Cells...)
}

// Write appends cells. Those of a large rotation take little room if they come together.
func (w *Writer) Write(cells ...*Cell) error {
	for _, group := range alike(cells) {
		if len(group) == 1 {
			w.cell(group[0])
		} else {
			w.columns(group)
		}
		if err := w.flush(); err != nil {
			return err
		}
	}
	return nil
}

func (w *Writer) cell(c *Cell) {
	stored := w.defineAll(c)
	w.size(c)
	for _, d := range Directions {
		if series := c.Timings[d].Series; series == nil || series.Samples == nil {
			w.samples(c.Key().benchmarkName(benchmarkBase[d], w.sweepsThreads), c.Samples(d), c.File.Bytes)
		}
	}
	w.record(cellRecord, stored)
}

// defineAll writes the records that a cell refers to.
func (w *Writer) defineAll(c *Cell) storedCell {
	stored := storedCell{
		Machine: define(w, machineRecord, c.Machine, 0),
		Plugin:  define(w, pluginRecord, c.Plugin, define(w, buildRecord, c.Plugin.Build, 0)),
		File:    define(w, fileRecord, c.File, 0),
		Cell:    c,
	}
	if c.Timings == [len(Directions)]Timing{} {
		return stored
	}
	for _, d := range Directions {
		t := storedTiming{Timing: c.Timings[d]}
		if series := c.Timings[d].Series; series != nil {
			if _, known := w.ids[series]; !known {
				name := fmt.Sprint(c.Key().benchmarkName(benchmarkBase[d], w.sweepsThreads), "/files=", series.Files)
				w.samples(name, series.Samples, series.Bytes)
			}
			t.Series = define(w, seriesRecord, series, 0)
		}
		stored.Timings = append(stored.Timings, t)
	}
	return stored
}

func (w *Writer) size(c *Cell) {
	if _, ok := c.Bits(); !ok {
		return
	}
	w.buf.WriteString("Benchmark" + c.Key().benchmarkName("Size", w.sweepsThreads) + " 1")
	if c.Kind == Coded {
		w.value(float64(c.EncodedBytes), unitSize)
	}
	if rate := c.BitsPerSymbol(); rate != nil {
		w.value(math.Round(*rate*1e6)/1e6, unitPerSymbol)
	}
	w.buf.WriteByte('\n')
}

// Write writes a whole run.
func (r *Run) Write(out io.Writer) error {
	_, err := NewWriter(out, r)
	return err
}

// define writes a value's record when it is first used.
func define[T any](w *Writer, kind string, value *T, build int) int {
	id, known := w.ids[value]
	if !known {
		id = len(w.ids) + 1
		w.ids[value] = id
		w.record(kind, definition[T]{ID: id, Build: build, Value: value})
	}
	return id
}

func (w *Writer) samples(name string, samples []Sample, size int64) {
	for _, s := range samples {
		fmt.Fprintf(&w.buf, "Benchmark%s %d", name, s.Calls)
		for _, v := range s.Values {
			w.value(v.Value, v.Unit)
			if v.Unit == MeanTime {
				w.value(math.Round(megabytesPerSecond(size, v.Value)*1e6)/1e6, unitSpeed)
			}
		}
		w.buf.WriteByte('\n')
	}
}

func (w *Writer) value(x float64, unit Unit) {
	w.buf.WriteString(" " + strconv.FormatFloat(x, 'f', -1, 64) + " " + string(unit))
}

func (w *Writer) record(kind string, value any) {
	text, err := json.Marshal(value)
	if err != nil {
		w.err = err
	}
	for len(text) > maxPiece {
		end := maxPiece
		for !utf8.RuneStart(text[end]) {
			end--
		}
		fmt.Fprintf(&w.buf, "# %s %s\n", continued, text[:end])
		text = text[end:]
	}
	fmt.Fprintf(&w.buf, "# %s %s\n", kind, text)
}

// flush writes nothing after an error, so that only the file's end can be torn.
func (w *Writer) flush() error {
	if w.err == nil {
		_, w.err = w.buf.WriteTo(w.Out)
	}
	return w.err
}
