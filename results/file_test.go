package results

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

var machine = &Machine{OS: "plan9"}

// coded makes a cell whose one sample takes that long.
func coded(plugin string, f *File, size int64, nanos float64) *Cell {
	samples := []Sample{NewSample(3, map[Unit]float64{MeanTime: nanos, BestTime: nanos / 2, "allocs/op": 0, PeakMemory: 4096, "widgets/op": 7})}
	return &Cell{
		Plugin: &Plugin{Label: plugin, Build: &Build{SHA256: "b"}}, File: f, Machine: machine,
		Status: OK, Kind: Coded, EncodedBytes: size, Encode: samples, Decode: samples,
	}
}

func file(name string, size int64) *File {
	return &File{Name: name, Dataset: "d", Bytes: size, Symbols: size, Kind: "byte"}
}

func stored(t testing.TB, cells ...*Cell) (*Run, []byte) {
	t.Helper()
	run := &Run{Header: Header{Format: Format, Machine: machine}, Cells: cells}
	var text bytes.Buffer
	if err := run.Write(&text); err != nil {
		t.Fatal(err)
	}
	return run, text.Bytes()
}

func TestRunsReadBackWhole(t *testing.T) {
	long := coded("long", file("f", 1), 1, 1)
	long.Details = json.RawMessage(`"` + strings.Repeat("é", 100_000) + `"`)
	run, text := stored(t, coded("a b/c-3", file("x\n# cell {}\n", 100), 40, 1234.5), long)
	for _, saved := range [][]byte{text, append([]byte("\ufeff"), bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))...)} {
		if got, err := Read(bytes.NewReader(saved)); err != nil || !reflect.DeepEqual(got, run) {
			t.Errorf("read %+v, %v", got, err)
		}
	}
	for line := range bytes.Lines(text) {
		if len(line) > 64<<10 {
			t.Error("a line is too long for benchstat")
		}
	}
}

func TestFileCutAnywhereKeepsItsWholeCells(t *testing.T) {
	run, text := stored(t, coded("a", file("f", 9), 4, 10), coded("b", file("f", 9), 5, 20))
	for end := bytes.IndexByte(text, '\n'); end < len(text); end++ {
		got, err := Read(bytes.NewReader(text[:end]))
		if err != nil {
			t.Fatalf("cut at %d: %v", end, err)
		}
		want := strings.Count(string(text[:end]), `"encoded_bytes":4}`) + strings.Count(string(text[:end]), `"encoded_bytes":5}`)
		if len(got.Cells) != want || want > 0 && !reflect.DeepEqual(got.Cells, run.Cells[:want]) {
			t.Fatalf("cut at %d: %d cells, want %d", end, len(got.Cells), want)
		}
	}
}

func TestBadFilesAreNamed(t *testing.T) {
	_, text := stored(t, coded("a", file("f", 9), 4, 10))
	for bad, want := range map[string]string{
		"BenchmarkX 1 2 ns/op\n":                                      "not an entrobench results file",
		string(text) + string(text):                                   "a second run",
		strings.Replace(string(text), `"format":2`, `"format":99`, 1): "upgrade",
		strings.Replace(string(text), "10 ns/op", "NaN ns/op", 1):     "no measurement",
	} {
		if _, err := Read(strings.NewReader(bad)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	_, text := stored(f, coded("a", file("f", 9), 4, 10), coded("b", file("g", 0), 5, 20))
	f.Add(text)
	_, text = stored(f, append(rotation(3), measured("b", file("g", 9), 4, 100, 0.02))...)
	f.Add(text)
	f.Fuzz(func(t *testing.T, text []byte) {
		run, err := Read(bytes.NewReader(text))
		if err != nil {
			return
		}
		run.Summarize()
		for _, c := range Compare(run, run) {
			if c.Outcome != Same && c.Outcome != Broken {
				t.Fatalf("against itself, a cell is %s", c.Outcome)
			}
		}
	})
}
