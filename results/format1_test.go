package results

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The files of format 1 were written by the first release, and must never be written again.

func format1(t *testing.T, name string) *Run {
	t.Helper()
	run, err := ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func TestFormat1OpensWhole(t *testing.T) {
	run := format1(t, "format1.txt")
	var again bytes.Buffer
	if err := run.Write(&again); err != nil {
		t.Fatal(err)
	}
	// With the new names taken back, it is the same file.
	undone := strings.NewReplacer("go-lz4", "lz4", `"format":2`, `"format":1`).Replace(again.String())
	undone = regexp.MustCompile(`"implementation":"[^"]*",`).ReplaceAllString(undone, "")
	undone = strings.ReplaceAll(undone, `"threads":1,"side"`, `"side"`)
	if stored, _ := os.ReadFile("testdata/format1.txt"); undone != string(stored) {
		t.Errorf("written again, it is\n%s", &again)
	}
	change := Compare(run.Side(Base), run.Side(Head))[0]
	if change.Key.Plugin != "go-lz4:level=9" || change.Old.Plugin.Spec != "go-lz4" || run.Gate.Base != "go-lz4" {
		t.Errorf("%+v against %s", change.Key, run.Gate.Base)
	}
}

func names(run *Run) (all []string) {
	for _, p := range run.Plugins() {
		all = append(all, p.Label+" | "+p.Spec+" | "+p.Implementation)
	}
	return all
}

func TestFormat1GetsTheGoPortsNames(t *testing.T) {
	want := []string{
		"go-zstd | go-zstd | klauspost/compress v1.20.5",
		"go-xz:level=1 | go-xz:level=1 | ulikunitz/xz v0.5.17",
		"mine | go-gzip | Go's standard library, go1.26.8",
		"flate | flate | klauspost/compress v1.20.5",
	}
	if got := names(format1(t, "format1-baseline.txt")); !slices.Equal(got[:4], want) {
		t.Errorf("got %q", got)
	}
}

func TestFormat1LeavesAnOutsidersName(t *testing.T) {
	text, _ := os.ReadFile("testdata/format1-baseline.txt")
	run, err := Read(bytes.NewReader(bytes.ReplaceAll(text, []byte("spf13/viper"), []byte("other"))))
	if err != nil || run.Cells[0].Plugin.Label != "zstd" {
		t.Errorf("got %q, %v", names(run), err)
	}
}

func TestFormat1ShardsStillMerge(t *testing.T) {
	run, missing, err := Merge([]Part{{"1", format1(t, "format1-shard1.txt")}, {"2", format1(t, "format1-shard2.txt")}})
	if err != nil || missing != nil {
		t.Fatal(err, missing)
	}
	if got := fmt.Sprint(run.Cells[0].Key(), ", ", run.Cells[3].Key()); got != "gzip-cli:level=1 on m, bzip2-cli on m" {
		t.Error(got)
	}
}
