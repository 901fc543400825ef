package results

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"
)

// measured makes a cell of a run, whose speed in MB/s is known to within a margin.
func measured(plugin string, f *File, size int64, speed, margin float64) *Cell {
	nanos := 1e3 * float64(f.Bytes) / speed
	c := coded(plugin, f, size, nanos)
	for _, d := range Directions {
		series := &Series{Files: 1, Bytes: f.Bytes, Nanos: nanos, Processes: 2, Turns: 20, QuietTurns: 20, Margin: margin}
		c.SetTiming(d, Timing{Series: series, Nanos: nanos, Best: nanos, Margin: margin})
	}
	return c
}

// rotation makes the cells of small files that were timed together.
func rotation(files int) (cells []*Cell) {
	plugin := &Plugin{Label: "a", Build: &Build{SHA256: "b"}}
	var series [len(Directions)]*Series
	for d := range series {
		nanos := 100 * float64(files)
		series[d] = &Series{Files: files, Bytes: 500 * int64(files), Nanos: nanos, Processes: 1, Turns: 9, Margin: 0.02}
		series[d].Samples = []Sample{NewSample(5, map[Unit]float64{MeanTime: nanos, BestTime: nanos / 2})}
	}
	for i := range files {
		c := &Cell{Plugin: plugin, File: file(fmt.Sprint("f", i), 500), Machine: machine, Status: OK, Kind: Coded}
		c.EncodedBytes = int64(200 + i)
		for _, d := range Directions {
			c.SetTiming(d, Timing{Series: series[d], Nanos: 100, Best: 50, Margin: 0.05})
		}
		cells = append(cells, c)
	}
	return cells
}

func TestTimingsReadBackWhole(t *testing.T) {
	cells := append(rotation(300), measured("b", file("g", 1e6), 4, 100, 0.02))
	cells[299].Notes = []string{"one of a kind"}
	run, text := stored(t, cells...)
	if got, err := Read(bytes.NewReader(text)); err != nil || !reflect.DeepEqual(got, run) {
		t.Errorf("the run differs, with the error %v", err)
	}
	if perFile := len(text) / len(cells); perFile > 200 {
		t.Errorf("a small file takes %d bytes", perFile)
	}
}

func TestErrorsOfFilesAverageOutInATotal(t *testing.T) {
	var cells []*Cell
	for i := range 16 {
		cells = append(cells, measured("a", file(fmt.Sprint(i), 1e6), 4, 100, 0.2))
	}
	_, high := (&Run{Cells: cells}).Summarize()[0].Coders[0].Encode.Interval()
	if math.Abs(high-105) > 0.1 {
		t.Errorf("the interval ends at %v MB/s, want 105", high)
	}
}

func TestParetoRespectsTheIntervals(t *testing.T) {
	f := file("f", 1e6)
	run := &Run{Cells: []*Cell{
		measured("smallest", f, 100, 100, 0.05),
		measured("maybe faster", f, 200, 98, 0.05),
		measured("slower", f, 300, 80, 0.05),
		measured("faster", f, 400, 120, 0.05),
	}}
	var marks [][2]bool
	for _, total := range run.Summarize()[0].Coders {
		marks = append(marks, [2]bool{total.ParetoEncode, total.CloseEncode})
	}
	if want := [][2]bool{{true, false}, {true, true}, {false, false}, {true, false}}; !slices.Equal(marks, want) {
		t.Errorf("on the front, and close: %v, want %v", marks, want)
	}
}

func TestAdviceNamesCloseCalls(t *testing.T) {
	f := file("f", 1e6)
	run := &Run{Cells: []*Cell{measured("small", f, 3e5, 500, 0.1), measured("fast", f, 5e5, 2000, 0.1)}}
	for needs, want := range map[Needs]string{
		{MinDecode: 400}:  "small fast ",
		{MinDecode: 490}:  "fast? small? ",
		{MinDecode: 510}:  "fast? small? ",
		{MinDecode: 600}:  "fast ",
		{MinDecode: 2100}: "fast? ",
		{Link: 1}:         "small fast ",
		{Link: 70}:        "fast? small? ",
	} {
		got := ""
		for _, o := range run.Summarize()[0].Choose(needs) {
			got += o.Plugin + map[bool]string{true: "? ", false: " "}[o.CloseCall]
		}
		if got != want {
			t.Errorf("%+v: %q, want %q", needs, got, want)
		}
	}
}

func TestDisturbance(t *testing.T) {
	cell := measured("a", file("f", 1e6), 4, 100, 0.02)
	run := &Run{Cells: []*Cell{cell}}
	if run.Disturbance().Busy {
		t.Error("quiet turns were called busy")
	}
	cell.Timings[Encode].Series.QuietTurns = 0
	if d := run.Disturbance(); !d.Busy || d.NoisyTurns != 0.5 {
		t.Errorf("%+v", d)
	}
}
