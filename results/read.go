package results

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"slices"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadFile reads a results file.
func ReadFile(path string) (*Run, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	run, err := Read(f)
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return run, errors.Join(err, f.Close())
}

// ErrNotResults is returned for text that does not start as a results file does.
var ErrNotResults = errors.New("not an entrobench results file")

// ErrUnstarted is the ErrNotResults of a file that ends within its first line, or is empty.
var ErrUnstarted = fmt.Errorf("%w: it ends before its header does", ErrNotResults)

// headerStart allows comments and the marker of a merge conflict before the header.
var headerStart = regexp.MustCompile(
	`^(?:(?:#|<<<<<<<).*\n)*# (?:` + runRecord + `|` + regexp.QuoteMeta(continued) + `) \{"format":`)

// IsResults reports whether a file that starts with these bytes is a results
// file, even one that is too damaged or too new to read.
func IsResults(start []byte) bool {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), start) // what was decoded will do
	return headerStart.Match(text)
}

// Read reads a results file. One that was cut short gives its whole cells. The
// path of the user's home folder becomes ~, as it is in a run made now.
func Read(in io.Reader) (*Run, error) {
	r := &reader{values: map[int]any{}, seen: map[Key]bool{}}
	start := []byte("# " + runRecord + " {")
	lines := bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	for number, last := 1, false; !last; number++ {
		line, err := lines.ReadBytes('\n')
		last = errors.Is(err, io.EOF)
		if err != nil && !last {
			return nil, err
		}
		err = r.line(bytes.TrimRight(line, "\r\n"))
		_, tornJSON := errors.AsType[*json.SyntaxError](err)
		tornStart := number == 1 && bytes.HasPrefix(start, line)
		switch {
		case last && r.run == nil && (len(r.pieces) > 0 || tornJSON || tornStart):
			return nil, ErrUnstarted
		case last && r.run != nil && !errors.Is(err, errTwoRuns): // a torn line
		case err != nil:
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if r.run == nil {
		return nil, ErrNotResults
	}
	if r.run.Format == 1 {
		r.run.upgradeFormat1()
	}
	r.run.HideHome()
	return r.run, nil
}

var errTwoRuns = errors.New("a second run starts here; keep one run to a file")

type reader struct {
	run     *Run
	values  map[int]any
	seen    map[Key]bool
	pieces  []byte       // of a long record
	samples bytes.Buffer // the benchmark lines since the last cell
	bench   benchfmt.Reader
}

func (r *reader) line(line []byte) error {
	if bytes.HasPrefix(line, []byte("Benchmark")) {
		if r.run == nil {
			return ErrNotResults
		}
		r.samples.Write(line)
		return r.samples.WriteByte('\n')
	}
	rest, isComment := bytes.CutPrefix(line, []byte("# "))
	if !isComment {
		return nil
	}
	kind, text, _ := bytes.Cut(rest, []byte(" "))
	text = append(r.pieces, text...)
	r.pieces = nil
	if string(kind) == continued {
		r.pieces = text
		return nil
	}
	if !bytes.HasPrefix(text, []byte("{")) {
		return nil // someone's own comment
	}
	return r.record(string(kind), text)
}

func (r *reader) record(kind string, text []byte) (err error) {
	switch {
	case kind == runRecord:
		return r.header(text)
	case r.run == nil:
		return ErrNotResults
	}
	switch kind {
	case machineRecord:
		_, err = readDefinition[Machine](r, text)
	case buildRecord:
		_, err = readDefinition[Build](r, text)
	case fileRecord:
		_, err = readDefinition[File](r, text)
	case pluginRecord:
		var d definition[Plugin]
		d, err = readDefinition[Plugin](r, text)
		if err == nil {
			err = lookUp(r, d.Build, &d.Value.Build)
		}
	case seriesRecord:
		err = r.series(text)
	case cellRecord:
		err = r.cell(text)
	case filesRecord:
		err = r.fileColumns(text)
	case cellsRecord:
		err = r.cellColumns(text)
	}
	return err
}

func (r *reader) header(text []byte) error {
	if r.run != nil {
		return errTwoRuns
	}
	var h Header
	err := json.Unmarshal(text, &h)
	switch {
	case h.Format > Format:
		return fmt.Errorf("results format %d is newer than this entrobench reads (%d); upgrade it", h.Format, Format)
	case err != nil:
		return err
	case h.Format < 1 || h.Machine == nil || h.Search != nil && len(h.Search.Goals) == 0:
		return ErrNotResults
	}
	r.run = &Run{Header: h}
	return nil
}

func readDefinition[T any](r *reader, text []byte) (d definition[T], err error) {
	if err := json.Unmarshal(text, &d); err != nil {
		return d, err
	}
	if d.Value == nil {
		return d, errors.New("empty record")
	}
	r.values[d.ID] = d.Value
	return d, nil
}

func lookUp[T any](r *reader, id int, into **T) error {
	value, ok := r.values[id].(*T)
	if !ok {
		return fmt.Errorf("record %d is missing", id)
	}
	*into = value
	return nil
}

func (r *reader) series(text []byte) error {
	d, err := readDefinition[Series](r, text)
	if err != nil {
		return err
	}
	s := d.Value
	if s.Nanos <= 0 || s.Turns < 1 || min(s.Margin, s.Drift, s.Slowdown) < 0 {
		return errors.New("a series has figures that cannot be")
	}
	var lines Cell
	if err := r.readSamples(&lines); err != nil {
		return fmt.Errorf("samples of the series that ends here: %w", err)
	}
	s.Samples = slices.Concat(lines.Encode, lines.Decode)
	return nil
}

func (r *reader) cell(text []byte) error {
	stored := storedCell{Cell: &Cell{}}
	if err := json.Unmarshal(text, &stored); err != nil {
		return err
	}
	if err := r.readSamples(stored.Cell); err != nil {
		return fmt.Errorf("samples of the cell that ends here: %w", err)
	}
	return r.add(stored)
}

// add links a cell to the records that it names.
func (r *reader) add(stored storedCell) error {
	c := stored.Cell
	err := errors.Join(
		lookUp(r, stored.Plugin, &c.Plugin),
		lookUp(r, stored.File, &c.File),
		lookUp(r, stored.Machine, &c.Machine),
	)
	if err != nil {
		return err
	}
	for i, t := range stored.Timings {
		if t.Series == 0 {
			continue
		}
		if err := lookUp(r, t.Series, &t.Timing.Series); err != nil {
			return err
		}
		if i >= len(Directions) || min(t.Nanos, t.Best) <= 0 || t.Margin < 0 {
			return errors.New("a cell has a time that cannot be")
		}
		c.SetTiming(Direction(i), t.Timing)
		if len(c.Samples(Direction(i))) == 0 {
			return errors.New("a timed cell has lost its samples")
		}
	}
	if r.seen[c.Key()] {
		return fmt.Errorf("%s on %q is in the file twice", c.Plugin.Label, c.File.Name)
	}
	r.seen[c.Key()] = true
	r.run.Cells = append(r.run.Cells, c)
	return nil
}

func (r *reader) readSamples(c *Cell) error {
	if r.samples.Len() == 0 {
		return nil
	}
	defer r.samples.Reset()
	for r.bench.Reset(&r.samples, "sample"); r.bench.Scan(); {
		switch line := r.bench.Result().(type) {
		case *benchfmt.SyntaxError:
			return line
		case *benchfmt.Result:
			into := map[string]*[]Sample{"Encode": &c.Encode, "Decode": &c.Decode}[string(line.Name.Base())]
			if into == nil {
				continue
			}
			s, err := parseSample(line)
			if err != nil {
				return err
			}
			*into = append(*into, s)
		}
	}
	return r.bench.Err()
}

func parseSample(line *benchfmt.Result) (Sample, error) {
	s := Sample{Calls: line.Iters}
	for _, v := range line.Values {
		value, unit := v.Value, v.Unit
		if v.OrigUnit != "" { // benchfmt turned it into seconds or bytes
			value, unit = v.OrigValue, v.OrigUnit
		}
		if !(value >= 0) || math.IsInf(value, 0) {
			return s, fmt.Errorf("%v %s is no measurement", value, unit)
		}
		if Unit(unit) != unitSpeed {
			s.Values = append(s.Values, Value{Unit(unit), value})
		}
	}
	for _, unit := range []Unit{MeanTime, BestTime} {
		if nanos, _ := s.Get(unit); nanos == 0 {
			return s, errors.New("a sample has no time")
		}
	}
	return s, nil
}
