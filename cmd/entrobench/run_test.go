package main

import (
	"encoding/csv"
	"math"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/entrobench/entrobench/harness/testenv"
)

func TestDefaultSuiteShowsDistanceFromTruth(t *testing.T) {
	slow(t, "runs every C library")
	u := newUser(t)
	table := u.run(0, "run", "--samples", "1", "-o", "r.txt")
	u.contains(table, "bits/byte", "encode MB/s", "true cost", "Pareto", "entropy:order=2")
	for line := range strings.Lines(table) {
		if utf8.RuneCountInString(line) > 101 {
			t.Errorf("too wide: %s", line)
		}
	}
	for _, c := range u.cells("report", "r.txt") {
		if c.Kind == "coded" && (c.Redundancy <= 0 || *c.Encode <= 0 || c.EncodeBest < *c.Encode || c.DecodeBest < *c.Decode) {
			t.Errorf("implausible: %+v", c)
		}
	}
}

func TestFormatsHoldTheSameFigures(t *testing.T) {
	u := newUser(t)
	u.write("a", prose)
	u.write("b", noise(5000))
	u.withUsualSamples()
	table := u.run(0, "run", "a", "b", "-p", "go-gzip", "-p", "entropy", "-o", "r.txt", "--export", "csv=r.csv", "--export", "markdown=r.md")
	rows, err := csv.NewReader(strings.NewReader(u.read("r.csv"))).ReadAll()
	u.must(err)
	cells := u.cells("report", "r.txt")
	if len(cells) != 4 || len(rows) != 1+len(cells) {
		t.Fatalf("%d cells, and %d rows of CSV", len(cells), len(rows))
	}
	for _, c := range cells {
		i := slices.IndexFunc(rows, func(row []string) bool { return row[0] == c.Plugin && row[2] == c.File })
		if got := rows[i][slices.Index(rows[0], "bits_per_symbol")]; got != strconv.FormatFloat(*c.BitsPerSymbol, 'f', -1, 64) {
			t.Errorf("CSV has %s for %+v", got, c)
		}
		u.contains(u.read("r.md"), strconv.FormatFloat(*c.BitsPerSymbol, 'f', 4, 64))
	}
	if again := u.run(0, "report", "r.txt"); again != table {
		t.Errorf("run showed\n%s\nand report\n%s", table, again)
	}
	u.contains(u.read("r.txt"), `"github.com/klauspost/compress":"v1.`)
}

func TestAwkwardFiles(t *testing.T) {
	slow(t, "runs outside tools")
	u := newUser(t)
	files := map[string]string{
		"empty": "", "one": "x", "noise": noise(70000), "a/same": prose, "b/same": prose + "!",
		"two words": prose, "k=v": prose, "zstd-3": prose, "zstd-19": prose, "new\nline": prose, "日本語": prose, "=1+1": prose,
	}
	for name, content := range files {
		u.write("data/"+name, content)
	}
	u.must(os.Chmod(u.path("data"), 0o555))
	defer func() { u.must(os.Chmod(u.path("data"), 0o755)) }()
	cells := u.cells("run", "data", "-p", "go-zstd", "-p", "huff0", "--samples", "2", "-o", "r.txt")
	if len(cells) != 2*len(files) {
		t.Fatalf("%d cells", len(cells))
	}
	for _, c := range cells {
		content, known := files[c.File]
		if !known || c.Status != "ok" || c.Bytes != int64(len(content)) || (c.BitsPerSymbol == nil) != (content == "") {
			t.Errorf("%+v", c)
		}
	}
	if loose := u.cells("run", "data/a/same", "data/b/same", "-p", "copy", "--size-only"); loose[0].File != "same" || loose[1].File != "b/same" {
		t.Errorf("%+v", loose)
	}
	u.contains(u.run(0, "report", "r.txt", "--format", "csv"), ",'=1+1,")

	benchstat := testenv.Program(t, "benchstat")
	u.run(0, "run", "data", "-p", "go-zstd", "-p", "huff0", "--samples", "2", "-o", "s.txt")
	paired, complaints := u.exec(0, benchstat, "r.txt", "s.txt")
	byPlugin, more := u.exec(0, benchstat, "-col", "/plugin", "r.txt")
	if complaints+more != "" {
		t.Errorf("benchstat complained: %s%s", complaints, more)
	}
	u.contains(paired, "vs base", "(p=", "Encode/plugin=go-zstd/file=zstd%2D3", "file=zstd%2D19", "file=new%0Aline")
	u.contains(byPlugin, "vs base", "huff0", "Decode/file=two%20words")
}

func TestSymbolKindsSetTheDivisor(t *testing.T) {
	slow(t, "makes many runs")
	u := newUser(t)
	u.stdin = "\ufeffÉté, été! a-b"
	for kind, want := range map[string]int64{"byte": 20, "bit": 160, "char": 13, "word": 4, "token": 3} {
		cells := u.cells("run", "-", "-p", "copy", "--symbols", kind, "--size-only")
		if c := cells[0]; c.Symbols != want || c.SymbolKind != kind || math.Abs(*c.BitsPerSymbol-160/float64(want)) > 1e-9 || c.Encode != nil {
			t.Errorf("%s: %+v", kind, c)
		}
	}
	u.stdin = "ab\xffc"
	if c := u.cells("run", "-", "-p", "entropy", "--symbols", "char")[0]; c.Status != "skipped" || !strings.Contains(c.Error, "offset 2") {
		t.Errorf("%+v", c)
	}
}

func TestBlocksPayForTheirFraming(t *testing.T) {
	u := newUser(t)
	u.write("f", noise(2500))
	// Each length of 128 or more takes two bytes.
	if c := u.cells("run", "f", "-p", "copy", "--block", "1000")[0]; c.EncodedBytes != 2506 || c.Encode == nil || c.Warm {
		t.Errorf("%+v", c)
	}
	if c := u.cells("run", "f", "-p", "copy")[0]; !c.Warm {
		t.Errorf("a lone small file is not marked warm: %+v", c)
	}
}

func TestPeakMemoryIsThePluginsOwn(t *testing.T) {
	slow(t, "needs megabytes of data")
	measuresTheProgram(t)
	if runtime.GOOS != "linux" {
		t.Skip("memory is measured on Linux only")
	}
	u := newUser(t)
	u.write("f", "bad"+noise(16e6))
	cells := u.cells("run", "f", "-p", "copy", "-p", faulty+":mode=hold", "--samples", "1")
	if cells[0].PeakMemory > 2e6 || cells[1].PeakMemory < 48e6 || cells[1].PeakMemory > 56e6 {
		t.Errorf("copy: %d bytes; a coder that holds 50 MB: %d", cells[0].PeakMemory, cells[1].PeakMemory)
	}
}

func TestMistakesAreRefusedBeforeAnythingRuns(t *testing.T) {
	slow(t, "makes many runs")
	u := newUser(t)
	u.write("f", prose)
	u.write("misc", prose)
	u.write("s.yaml", "plugin: [zstd]\n")
	for message, args := range map[string][]string{
		`did you mean "zstd"`:         {"f", "-p", "zsdt"},
		`did you mean "level"`:        {"f", "-p", "go-zstd:levl=1"},
		"out of range (1..4)":         {"f", "-p", "go-zstd:level=1..5"},
		`did you mean "plugins"`:      {"f", "-c", "s.yaml"},
		`did you mean "--size-only"`:  {"f", "--sizeonly"},
		`did you mean "canterbury"`:   {"canterbery"},
		`did you mean "markov"`:       {"gen:markof"},
		"both a path and a corpus":    {"misc"},
		"would replace a file":        {"f", "--export", "csv=f"},
		"not a working entrobench pl": {"f", "-p", "./f"},
	} {
		u.refused(message, append([]string{"run", "-o", "r.txt"}, args...)...)
	}
	if _, err := os.Stat(u.path("r.txt")); err == nil {
		t.Error("a refused run left a results file")
	}
	if u.refused("never written over", "run", "f", "-o", "misc"); u.read("misc") != prose {
		t.Error("a file was overwritten")
	}
}

func TestCompareDecidesBySizeAlone(t *testing.T) {
	slow(t, "makes many runs")
	u := newUser(t)
	u.write("a", prose)
	u.write("b", prose+prose)
	store := func(name string, args ...string) { u.run(0, append([]string{"run", "-o", name}, args...)...) }
	store("old", "a", "b", "-p", "go-gzip:as=x")
	store("same", "a", "b", "-p", "go-gzip:as=x")
	store("grown", "a", "b", "-p", "copy:as=x", "--size-only")
	store("fewer", "a", "-p", "go-gzip:as=x", "--size-only")
	u.write("b", prose+"!")
	store("other", "a", "b", "-p", "go-gzip:as=x", "--size-only")
	u.contains(u.run(0, "compare", "old", "same"), "2 same", "indicative")
	u.contains(u.run(1, "compare", "old", "grown"), "2 grew")
	u.contains(u.run(0, "compare", "grown", "old"), "2 shrank")
	u.contains(u.run(1, "compare", "old", "fewer"), "1 lost")
	u.contains(u.run(1, "compare", "old", "other"), "1 data changed")
	u.refused("not an entrobench results file", "compare", "old", "a")
}

func TestCorpusFromMirror(t *testing.T) {
	slow(t, "codes a corpus")
	u := newUser(t)
	mirror := testenv.Shared(t, "corpora/archives")
	if cells := u.cells("run", "canterbury", "calgary/book1", "--mirror", mirror, "-p", "go-lz4", "--size-only"); len(cells) != 12 {
		t.Errorf("%d cells", len(cells))
	}
	u.run(0, "run", "canterbury", "--mirror", "nowhere", "-p", "go-lz4", "--size-only") // from the cache
}

func TestList(t *testing.T) {
	u := newUser(t)
	u.contains(u.run(0, "list"), "brotli", "level=6 (0..9)", "silesia", "gen:zipf")
}

func TestExplain(t *testing.T) {
	u := newUser(t)
	u.contains(u.run(0, "explain", "--text", "023102", "--weights", "0=4,1=2,2=1,3=1"), "Kraft sum: 1", "entropy 1.7500", "takes 13 bits", "0 110 111 10 0 110")
	u.contains(u.run(0, "explain", "--text", "abc", "--code", "shannon"), "Kraft sum: 3/4")
	u.contains(u.run(0, "explain", "--text", "eaii#", "--code", "arith", "--weights", "a=.2,e=.3,i=.1,o=.2,u=.1,#=.1"), "0.23354  0.2336 ", "14.02", "of 15 bits: 001110111100101")
	u.refused("has no weight", "explain", "--text", "ab", "--weights", "a=1")
}
