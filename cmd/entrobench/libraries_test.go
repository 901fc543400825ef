//go:build linux

package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/entrobench/entrobench/harness/testenv"
)

// plainC builds a program that calls the C libraries itself.
func plainC(t testing.TB) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "plain")
	libraries := strings.Fields("-lzstd -llz4 -lsnappy -llzo2 -lz -llzma -lbz2 -lbrotlienc -lbrotlidec -ldeflate -lisal -lbzip3")
	err := exec.Command("cc", append([]string{"-O2", "-o", program, "testdata/c/plain.c"}, libraries...)...).Run()
	testenv.Need(t, "a C compiler, and each C library with its headers", err)
	return program
}

func (u *user) needLibrary(name string) {
	u.Helper()
	testenv.Need(u, "the C library of "+name, u.command(binary, "verify", name, "--only", "empty").Run())
}

func TestSizesAreThoseOfThePlainCalls(t *testing.T) {
	slow(t, "compiles C")
	u, plain := newUser(t), plainC(t)
	u.write("data/noise", noise(100_000))
	u.write("data/prose", prose)
	u.write("data/mixed", strings.Repeat(prose+noise(3000), 20))
	args := []string{"run", "data", "--size-only"}
	for _, name := range cLibraries {
		args = append(args, "-p", name)
	}
	for _, c := range u.cells(args...) {
		if c.Plugin == "bzip3" && c.File == "noise" {
			continue // the one-shot call of libbzip3 1.2.2 overruns its own buffer on data that grows
		}
		out, _ := u.exec(0, plain, c.Plugin, "data/"+c.File)
		want, err := strconv.ParseInt(strings.TrimSpace(out), 10, 64)
		if u.must(err); c.EncodedBytes < want-32 || c.EncodedBytes > want+32 {
			t.Errorf("%s on %s: %d bytes, and the plain call gives %d", c.Plugin, c.File, c.EncodedBytes, want)
		}
	}
}

func TestBzip2GivesThePublishedSizes(t *testing.T) {
	slow(t, "codes a corpus")
	u := newUser(t)
	u.needLibrary("bzip2")
	testenv.Program(t, "bzip2")
	sizes := map[string][]int64{}
	for _, c := range u.cells("run", testenv.Shared(t, "corpora/canterbury"), "-p", "bzip2", "-p", "exec:as=tool,encode=bzip2 -9,decode=bzip2 -d", "--size-only") {
		sizes[c.Plugin] = append(sizes[c.Plugin], c.EncodedBytes)
	}
	want := []int64{43202, 39569, 7624, 3039, 1283, 130280, 107706, 145577, 49759, 12909, 1762}
	if !slices.Equal(sizes["bzip2"], want) || !slices.Equal(sizes["tool"], want) {
		t.Errorf("got %v", sizes)
	}
}

func TestSettingsAreThoseOfTheTools(t *testing.T) {
	slow(t, "runs outside tools")
	const header = 24 // the most by which the tools' frames differ
	for spec, tool := range map[string]string{
		"zstd:level=-5":            "zstd --fast=5 --single-thread",
		"zstd:level=19":            "zstd -19 --single-thread",
		"zstd:window=12":           "zstd --zstd=wlog=12 --single-thread",
		"xz:level=1,extreme=true":  "xz -1e -T1",
		"lz4:level=-20":            "lz4 --fast=20",
		"lz4:level=2":              "lz4 -2",
		"lz4:level=12":             "lz4 -12",
		"brotli:level=2,window=16": "brotli -q 2 -w 16",
	} {
		t.Run(spec, func(t *testing.T) {
			u := newUser(t)
			testenv.Program(t, strings.Fields(tool)[0])
			u.write("f", string(testenv.Corpus(t, "canterbury/alice29.txt")[:60_000]))
			got, want := u.cells("run", "f", "-p", spec, "--size-only")[0].EncodedBytes, int64(len(u.shell(0, tool+" -c f")))
			if got < want-header || got > want+header {
				t.Errorf("%d bytes, and %s gives %d", got, tool, want)
			}
		})
	}
}

func TestLongModeFindsFarRepeats(t *testing.T) {
	slow(t, "needs megabytes of data")
	u := newUser(t)
	u.needLibrary("zstd")
	u.write("f", strings.Repeat(noise(5e6), 2))
	if cells := u.cells("run", "f", "-p", "zstd:long=[false;true]", "--size-only"); cells[0].EncodedBytes < 9.9e6 || cells[1].EncodedBytes > 5.1e6 {
		t.Errorf("%+v", cells)
	}
}

// The tests of package clib run all checks on these libraries, without processes.
func TestCLibrariesPassVerify(t *testing.T) {
	slow(t, "runs every C library")
	for _, name := range cLibraries {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.needLibrary(name)
			u.contains(u.run(0, "verify", name, "--only", "damaged"), "ok    damaged")
		})
	}
}

func TestPeakMemoryCountsTheLibrarysOwn(t *testing.T) {
	slow(t, "needs megabytes of data")
	measuresTheProgram(t)
	u := newUser(t)
	u.needLibrary("bzip2")
	u.write("f", noise(1e6))
	// The library documents 400 KB and 8 bytes for each of a block's 900,000. It touches all but some of the 400 KB.
	if c := u.cells("run", "f", "-p", "bzip2", "--samples", "1")[0]; c.PeakMemory < 6e6 || c.PeakMemory > 9e6 {
		t.Errorf("%+v", c)
	}
}

func TestMissingLibraryIsRefusedUnlessNoneIsNamed(t *testing.T) {
	slow(t, "runs every C library")
	u := newUser(t)
	u.needLibrary("lz4")
	u.write("f", prose)
	u.write("broken/libzstd.so.1", "")
	u.env = append(u.env, "LD_LIBRARY_PATH="+u.path("broken"))
	_, refusal := u.exec(exitTrouble, binary, "run", "f", "-p", "zstd")
	u.contains(refusal, "libzstd is not installed", "the package libzstd1", "go-zstd")

	table, log := u.exec(0, binary, "run", "f", "--size-only")
	u.contains(log, "measuring go-zstd:level=1..4, and not zstd")
	u.contains(table, "go-zstd:level=4", "lz4 = liblz4 1.")
	if strings.Contains(table, " zstd") || strings.Contains(table, "huffman") {
		t.Error(table)
	}
}

func TestEveryRankingNamesTheLibrary(t *testing.T) {
	u := newUser(t)
	u.needLibrary("zstd")
	u.write("f", prose)
	library := u.cells("run", "f", "-p", "zstd", "--samples", "1", "-o", "r.txt")[0].Implementation
	u.contains(library, "libzstd 1.")
	for _, format := range []string{"table", "markdown", "json", "csv", "html", "svg", "bench"} {
		u.contains(u.run(0, "report", "r.txt", "--format", format), library)
	}
	u.contains(u.run(0, "compare", "r.txt", "r.txt"), library)
}

// otherBuild returns a library from the folder that .ci/run installs newer builds in.
func otherBuild(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join(os.Getenv("ENTROBENCH_TEST_PREFIX"), "lib", name)
	_, err := os.Stat(path)
	testenv.Need(t, "conda-forge's zstd and zlib-ng in the folder ENTROBENCH_TEST_PREFIX", err)
	return path
}

func TestTwoBuildsOfALibrary(t *testing.T) {
	u := newUser(t)
	zstd, zlibNG := otherBuild(t, "libzstd.so.1"), otherBuild(t, "libz-ng.so.2")
	u.write("f", prose)
	// This is also the name that the system would look for in its own folders.
	u.must(os.Symlink(zstd, u.path("libzstd.so.1")))
	cells := u.cells("run", "f", "-p", `zstd:lib=[libzstd.so.1;""]`, "-p", "gzip:lib="+zlibNG, "--size-only", "-o", "r.txt")
	if cells[0].Implementation == cells[1].Implementation || !strings.HasPrefix(cells[2].Implementation, "zlib-ng 2.") {
		t.Errorf("%+v", cells)
	}
	u.contains(u.read("r.txt"), fmt.Sprintf(`"libzstd.so.%s":"%x"`, strings.Fields(cells[0].Implementation)[1], sha256.Sum256([]byte(u.read("libzstd.so.1")))))
	table := u.run(0, "check", "f", "--base", "zstd", "--head", "zstd:as=zstd,lib="+zstd, "--size-only", "--size-threshold", "50%")
	u.contains(table, "base: zstd = "+cells[1].Implementation, "head: zstd = "+cells[0].Implementation)
	u.refused("is no libzstd, or too old a one: it does not export ZSTD_createCCtx", "run", "f", "-p", "zstd:lib="+zlibNG)
}

func TestFormat1BaselineKeepsToTheGoPorts(t *testing.T) {
	slow(t, "makes many runs")
	u := newUser(t)
	u.needLibrary("zstd")
	baseline := filepath.Join(testenv.Root(), "results/testdata/format1-baseline.txt")
	args := []string{"check", "gen:markov:size=2KB,as=m", "--baseline", baseline, "-p", "go-xz:level=1", "-p", "flate", "-p", "huffman"}
	u.contains(u.run(0, append(args, "-p", "go-zstd", "-p", "go-gzip:as=mine")...), "PASS", "5 unchanged")
	u.refused("as in -p go-zstd, or give --update", append(args, "-p", "zstd", "-p", "go-gzip:as=mine")...)
	u.refused("as in -p go-gzip:as=mine", append(args, "-p", "go-zstd", "-p", "gzip:as=mine")...)
	u.run(0, "run", args[1], "-p", "zstd", "--size-only", "-o", "new.txt")
	u.refused("zstd meant the Go port", "compare", baseline, "new.txt")
}

// BenchmarkAgainstPlainC divides the best speed that entrobench reports by that of a loop in C.
func BenchmarkAgainstPlainC(b *testing.B) {
	plain := plainC(b)
	text := slices.Concat(testenv.Corpus(b, "silesia/dickens"), testenv.Corpus(b, "silesia/ooffice"), testenv.Corpus(b, "silesia/x-ray"), testenv.Corpus(b, "silesia/xml"))
	for _, size := range []int{4e3, 1e6, 30e6} {
		path := filepath.Join(b.TempDir(), "data")
		if err := os.WriteFile(path, text[:size], 0o644); err != nil {
			b.Fatal(err)
		}
		for _, name := range cLibraries {
			b.Run(fmt.Sprint(size, "/", name), func(b *testing.B) {
				compareLoops(b, path, strings.Replace(name, "brotli", "brotli:level=5", 1), func() (encode, decode float64) {
					out, err := exec.Command(plain, name, path, "0.1").Output()
					if _, unread := fmt.Sscan(string(out), &encode, &decode); err != nil || unread != nil {
						b.Fatal(err, unread)
					}
					return encode, decode
				})
			})
		}
	}
}
