//go:build unix

package main

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/entrobench/entrobench/harness/testenv"
)

func TestNewPluginsWork(t *testing.T) {
	slow(t, "builds Go plugins")
	for _, kind := range []string{"encoder", "estimator", "model"} {
		t.Run(kind, func(t *testing.T) {
			u := newUser(t)
			u.write("f", prose)
			u.contains(u.run(0, "new", "My Coder", "--kind", kind), "entrobench verify './My Coder'")
			u.contains(u.shell(0, "cd 'My Coder' && go test"), "PASS")
			if c := u.cells("run", "f", "-p", "./My Coder", "--size-only")[0]; c.Plugin != "my-coder" || *c.BitsPerSymbol <= 0 {
				t.Errorf("%+v", c)
			}
			u.refused("is not empty", "new", "My Coder")
			u.write("My Coder/more.go", "package main\n\nvar x int = \"\"\n")
			u.refused("./more.go:3:13: cannot use", "run", "f", "-p", "./My Coder")
		})
	}
}

func TestOnlyNamedFoldersAreSearched(t *testing.T) {
	u := newUser(t)
	u.write("f", prose)
	u.must(os.Symlink(faulty, u.path("faulty")))
	u.env = append(u.env, "PATH="+u.dir)
	u.refused("write ./faulty", "run", "f", "-p", "faulty")
	u.run(0, "run", "f", "-p", "faulty", "--plugin-dirs", ".")
}

func TestVerifyShrinksAndRepeatsAFailure(t *testing.T) {
	for i, c := range []struct {
		mode, flags string
		want        []string
	}{
		// Shrinking has a time limit, which a long input can reach on a busy machine.
		{"no-q", "--input word", []string{"FAIL  empty", "decoded wrongly", "has 1 byte."}},
		{"no-q", "--only random", []string{"FAIL  random", "decoded wrongly"}},
		{"random", "--input word", []string{"FAIL  determinism"}},
		{"overwrite", "--input word", []string{"FAIL  append"}},
		{"trust-panic", "--only damaged", []string{"FAIL  damaged", "bad header"}},
		{"trust-hang", "--only damaged --timeout 3s", []string{"FAIL  damaged", "timed out"}},
		{"trust-memory", "--only damaged --timeout 1m --memory-limit 100MB", []string{"FAIL  damaged", "memory limit"}},
	} {
		t.Run(c.mode, func(t *testing.T) {
			if i > 0 && c.mode != "trust-panic" {
				slow(t, "starts dozens of processes")
			}
			u := newUser(t)
			u.write("word", "equal")
			args := append([]string{"verify", faulty + ":mode=" + c.mode}, strings.Fields(c.flags)...)
			out := u.run(1, args...)
			u.contains(out, c.want...)
			_, again, _ := strings.Cut(out, "To repeat:")
			u.contains(u.shell(1, again), c.want[0])
		})
	}
}

func TestVerifyEstimatorsAndMissingTools(t *testing.T) {
	u := newUser(t)
	u.write("f", prose)
	// One byte is too short for this order even when it is read as bits.
	out := u.run(0, "verify", "entropy:order=8", "--only", "reuse")
	u.contains(out, "ok    reuse", "others: needs at least 9 symbols")
	u.refused("nothing was verified", "verify", "exec:encode=no-such-tool,decode=cat", "--input", "f")
}

func TestExec(t *testing.T) {
	u := newUser(t)
	const name = "$(touch owned); -rf"
	u.write(name, prose)
	u.write("tool.sh", `cp "$1" "$2"`)
	cells := u.cells("run", "./"+name, "-p", "exec:encode=sh tool.sh {in} {out},decode=cat {in}", "-p", "exec:encode=no-such-tool,decode=cat", "-o", "r.txt")
	if cells[0].EncodedBytes != int64(len(prose)) || cells[1].Error != "no-such-tool is not installed" {
		t.Errorf("%+v", cells)
	}
	u.contains(u.read("r.txt"), `"tool.sh":"`)
	u.contains(u.run(0, "report", "r.txt"), "† starts a program")
	u.contains(u.run(1, "run", "./"+name, "-p", "exec:encode=ls /no-such-file,decode=cat"), "exit status", "no-such-file")
	u.refused(`did you mean "level"`, "run", "-p", "exec:encode=gzip -{levl},decode=gzip -d,level=1")
	u.refused("there is no shell", "run", "-p", "exec:encode=gzip | cat,decode=gzip -d")
}

func TestToolsSuite(t *testing.T) {
	slow(t, "runs outside tools")
	u := newUser(t)
	u.write("f", prose+"1")
	u.write("empty", "")
	for _, tool := range []string{"gzip", "bzip2", "xz", "zstd", "lz4", "brotli", "7z", "zpaq"} {
		testenv.Program(t, tool)
	}
	for _, c := range u.cells("run", "-c", "tools", "f", "empty", "--size-only") {
		if c.Status != "ok" || c.EncodedBytes > 2000 || !regexp.MustCompile(`^the program \w+ \d+\.\d+`).MatchString(c.Implementation) {
			t.Errorf("%+v", c)
		}
		if name, _, _ := strings.Cut(c.Plugin, ":"); slices.Contains(cLibraries, name) {
			t.Errorf("%+v", c)
		}
	}
}

func TestPython(t *testing.T) {
	slow(t, "starts Python")
	u := newUser(t)
	needPython(t)
	u.write("f", prose)
	script := filepath.Join(testenv.Root(), "plugins/examples/python/plugin.py")
	cells := u.cells("run", "f", "-p", script+"#py-zlib:level=[0;9]", "-p", script+"#py-entropy", "-p", "entropy", "--block", "4000", "--samples", "1")
	if cells[0].EncodedBytes <= cells[0].Bytes || cells[1].EncodedBytes > 500 || cells[1].Decode == nil {
		t.Errorf("%+v", cells)
	}
	if inPython, inGo := *cells[2].BitsPerSymbol, *cells[3].BitsPerSymbol; math.Abs(inPython-inGo) > 1e-9 {
		t.Errorf("the entropy is %v in Python and %v in Go", inPython, inGo)
	}
	u.contains(u.run(0, "verify", script+"#py-zlib", "--only", "damaged"), "ok    damaged")
}

func TestProfilesOpenInPprof(t *testing.T) {
	slow(t, "runs outside tools")
	u := newUser(t)
	u.write("f", prose)
	u.run(0, "run", "f", "-p", "go-gzip", "-p", "entropy:order=3", "--profile", "prof")
	u.contains(u.shell(0, "go tool pprof -top prof/go-gzip_on_f.encode.cpu.pprof"), "compress/flate")
	u.contains(u.shell(0, "go tool pprof -top prof/entropy_order=3_on_f.heap.pprof"), "Type: inuse_space")
}

func TestVersionAndCompletion(t *testing.T) {
	u := newUser(t)
	u.contains(u.run(0, "--version"), "entrobench version")
	u.contains(u.run(0, "completion", "bash"), "__entrobench_")
	u.contains(u.run(0, "__complete", "run", "--symbols", ""), "word")
}

func TestAnotherBuildOfEntrobenchIsAPlugin(t *testing.T) {
	u := newUser(t)
	u.write("f", prose)
	u.must(os.Symlink(binary, u.path("other")))
	cells := u.cells("run", "f", "--size-only", "-p", "huffman", "-p", "./other#huffman:as=other")
	if cells[0].EncodedBytes != cells[1].EncodedBytes || cells[1].Status != "ok" {
		t.Errorf("%+v", cells)
	}
}
