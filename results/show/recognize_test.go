package show

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	"github.com/entrobench/entrobench/results"
)

// subjects returns one of each type.
func subjects() map[string]Subject {
	before, after := made(2, 2, "a"), made(2, 2, "a")
	after.Cells[0].EncodedBytes++

	checked := made(2, 1, "a")
	checked.Gate = &results.Rules{Cells: 1}
	for i, side := range []results.Side{results.Base, results.Head} {
		c := checked.Cells[i]
		c.Plugin, c.Side, c.Encode, c.Decode = checked.Cells[0].Plugin, side, nil, nil
	}

	curve := made(1, 2, "a")
	curve.Over = results.OverLength
	curve.Cells[0].File.PrefixOf = curve.Cells[1].File.Name
	curve.Cells[0].File.Symbols /= 2

	return map[string]Subject{
		"run":        Run(before),
		"comparison": Comparison(results.NewComparison(before, after)),
		"several":    Several([]results.Part{{Name: "a", Run: before}, {Name: "b", Run: after}}),
		"check":      Stored(checked),
		"curve":      Stored(curve),
		"listing":    Listing{{Kind: "encoder", Name: "copy"}},
		"sheet":      Sheet{Header: []string{"symbol"}, Rows: [][]string{{"a"}}},
	}
}

func TestEveryExportIsRecognized(t *testing.T) {
	for name, s := range subjects() {
		for _, format := range Formats(s) {
			content, err := Export(format, s)
			if err != nil {
				t.Fatalf("%s as %s: %v", name, format, err)
			}
			start := content[:min(len(content), 1024)]
			isBench := strings.HasPrefix(format, "bench")
			if IsReport(start) == isBench || results.IsResults(start) != isBench {
				t.Errorf("%s as %s is mistaken: %.200q", name, format, start)
			}
		}
	}
}

func TestOtherFilesAreNoReports(t *testing.T) {
	for _, text := range []string{
		"", "\x89PNG\r\n", "# My coder\n<!-- entrobench report -->\n",
		"plugin,file,size\n", "{\n  \"schema\": 1,\n  \"name\": 2}",
		"<?xml version=\"1.0\"?>\n<svg>", "<!doctype html>\n<title>Mine</title>",
	} {
		if IsReport([]byte(text)) {
			t.Errorf("%q is taken for a report", text)
		}
	}
}

func TestMarkedPNGDecodes(t *testing.T) {
	if _, err := png.Decode(bytes.NewBufferString(written(t, "png", Run(made(2, 1, "a"))))); err != nil {
		t.Error(err)
	}
}

func TestRedirectedTextIsNoReport(t *testing.T) {
	for _, format := range []string{"table", "markdown"} {
		if text := written(t, format, Run(timedRun())); IsReport([]byte(text)) {
			t.Errorf("an export could replace a file that starts with this %s: %.80q", format, text)
		}
	}
}
