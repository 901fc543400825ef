package show

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the golden files in testdata again")

func TestGolden(t *testing.T) {
	extensions := map[string]string{"table": "txt", "markdown": "md", "csv": "csv", "json": "json", "junit": "xml"}
	for name, s := range examples(t) {
		for _, format := range Formats(s) {
			extension, isText := extensions[format]
			if !isText {
				continue
			}
			t.Run(name+"/"+format, func(t *testing.T) {
				compareGolden(t, name+"."+extension, written(t, format, s))
			})
		}
	}
}

func compareGolden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	got = roundFigures(got)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if got != string(want) {
		difference := firstDifference(got, string(want))
		t.Errorf("%s differs; if that is meant, run the test with -update\n%s", path, difference)
	}
}

var longFraction = regexp.MustCompile(`\d+\.\d{7,}(e-\d+)?`)

// roundFigures keeps four digits of a long fraction, since the last digits of a
// logarithm or a fit differ between CPUs.
func roundFigures(text string) string {
	return longFraction.ReplaceAllStringFunc(text, func(figure string) string {
		x, _ := strconv.ParseFloat(figure, 64) // the pattern matches only numbers
		return fmt.Sprintf("%.4f", x)
	})
}

func firstDifference(got, want string) string {
	gotLines := append(strings.Split(got, "\n"), "(the end)")
	wantLines := append(strings.Split(want, "\n"), "(the end)")
	i := 0
	for gotLines[i] == wantLines[i] {
		i++
	}
	return fmt.Sprintf("line %d is\n\t%s\nwant\n\t%s", i+1, gotLines[i], wantLines[i])
}
