package main

import (
	encoding "encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/entrobench/entrobench/harness/testenv"
)

// events returns so many lines of JSON, which have much in common.
func events(lines int) string {
	chance := rand.New(rand.NewPCG(1, 2))
	services := []string{"auth", "checkout", "search", "inventory"}
	var text strings.Builder
	for i := range lines {
		const line = `{"time":%d,"service":%q,"path":"/api/v1/items/%d","agent":"Mozilla/5.0 (X11; Linux x86_64)","ms":%.1f}` + "\n"
		fmt.Fprintf(&text, line, 1700000000+3*i, services[chance.IntN(len(services))], chance.IntN(1e5), 50*chance.ExpFloat64())
	}
	return text.String()
}

// readings returns a slow random walk as float32.
func readings(count int) string {
	chance, value := rand.New(rand.NewPCG(3, 4)), 20.0
	var data []byte
	for range count {
		value += chance.NormFloat64() / 1000
		data = encoding.LittleEndian.AppendUint32(data, math.Float32bits(float32(value)))
	}
	return string(data)
}

func TestLinesAreCodedEachOnItsOwn(t *testing.T) {
	u := newUser(t)
	u.write("f", "one\r\n\n"+strings.Repeat("long", 5000)+"\nno line feed")
	c := u.cells("run", "f", "-p", "copy", "--records", "lines", "-o", "r.txt")[0]
	// The framing takes a byte for each short line, and three for the long one.
	if c.Records != 4 || c.EncodedBytes != c.Bytes+6 || c.EncodePerRecord <= 0 {
		t.Errorf("%+v", c)
	}
	u.contains(u.run(0, "report", "r.txt"), "line by line", "encode µs")
	u.refused("give one", "run", "f", "--records", "lines", "--block", "4KiB")
	u.refused("could be one size or several", "run", "f", "--block", "4,096")
}

func TestBlocksAndThreadsAreDimensionsOfACell(t *testing.T) {
	u := newUser(t)
	u.write("f", events(500))
	sweep := []string{"f", "-p", "zstd", "-p", "lz4", "--block", "1KiB,16KiB", "--threads", "1,2"}
	run := func(more ...string) []string { return append(append([]string{"run"}, sweep...), more...) }
	cells := u.cells(run("-o", "whole.txt", "--export", "html=page.html")...)
	sizes := map[int64]int64{}
	for _, c := range cells {
		if saysSo := strings.Contains(fmt.Sprint(c.Notes), "ignores threads"); saysSo != (c.Plugin == "lz4" && c.Threads == 2) {
			t.Errorf("%+v", c)
		}
		sizes[c.Block] += c.EncodedBytes
	}
	if len(cells) != 8 || sizes[1<<10] <= sizes[16<<10] {
		t.Errorf("%d cells, with the sizes %v", len(cells), sizes)
	}
	u.contains(u.run(0, "report", "whole.txt")+u.read("whole.txt"), "against block size", "encode MB/s against threads", "/block=1024/threads=2")
	u.contains(u.read("page.html"), "against block size", "decode MB/s against threads")

	u.run(0, run("--shard", "1/2", "-o", "1.txt")...)
	u.run(0, run("--shard", "2/2", "-o", "2.txt")...)
	u.run(0, "merge", "1.txt", "2.txt", "-o", "merged.txt")
	u.contains(u.run(0, "compare", "whole.txt", "merged.txt"), "8 same")

	u.run(0, "run", "f", "-p", "zstd", "-p", "lz4", "--block", "1KiB", "-o", "grown.txt")
	_, log := u.exec(0, binary, run("--resume", "-o", "grown.txt")...)
	u.contains(log, "2 of 8 cells are done")

	u.contains(u.run(exitFailed, "check", "f", "--base", "zstd:level=9", "--head", "zstd:level=-5", "--block", "1KiB,16KiB", "--size-only"),
		"zstd:level=-5 in blocks of 1024", "zstd:level=-5 in blocks of 16384")
}

func TestThreadsReachTheLibraries(t *testing.T) {
	u := newUser(t)
	u.write("f", events(20_000))
	cells := u.cells("run", "f", "-p", "xz:level=0", "-p", "zstd:level=1,window=16", "--threads", "1,2", "--size-only")
	// With threads, both cut their input into jobs, which shows in the size.
	if cells[0].EncodedBytes == cells[2].EncodedBytes || cells[1].EncodedBytes == cells[3].EncodedBytes {
		t.Errorf("%+v", cells)
	}
}

func TestTrainedDictionaries(t *testing.T) {
	u := newUser(t)
	const lines = 1000
	u.write("f", events(lines))
	args := []string{"run", "f", "--records", "lines", "--size-only"}
	for _, coder := range []string{"zstd:level=3", "lz4:level=[1;9]", "gzip:level=6", "isal:level=2", "lzo:level=7", "go-zstd:level=2", "go-lz4:level=0", "s2:level=1", "flate:level=9"} {
		args = append(args, "-p", coder+",dict=[none;train]")
	}
	cells := u.cells(args...)
	for i := 0; i < len(cells); i += 2 {
		plain, primed := cells[i], cells[i+1]
		if primed.DataSHA256 != plain.DataSHA256 || primed.Records+primed.TrainingRecords != lines {
			t.Errorf("%s was measured on other records: %+v", primed.Plugin, primed)
		}
		saved := plain.EncodedBytes - primed.EncodedBytes
		if 4*saved < plain.EncodedBytes || primed.BreakEven != primed.DictionaryBytes*primed.Records/saved+1 {
			t.Errorf("%d bytes without a dictionary, and %+v", plain.EncodedBytes, primed)
		}
	}
	u.refused("takes no dictionary", "run", "f", "-p", "xz:dict=train")
	u.refused("too few records", "run", "f", "-p", "zstd:dict=train")
	u.refused("no effect", "run", "f", "-p", "zstd:dict-size=1KB")
	u.refused("no effect", "run", "f", "-p", "zstd", "--save-dict", "d")
}

func TestBrotliTakesADictionaryFromVersion1Point1(t *testing.T) {
	u := newUser(t)
	lib := filepath.Join(os.Getenv("ENTROBENCH_TEST_PREFIX"), "lib", "libbrotlienc.so.1")
	_, err := os.Stat(lib)
	testenv.Need(t, "a libbrotli 1.1 under ENTROBENCH_TEST_PREFIX", err)
	u.write("f", events(400))
	cells := u.cells("run", "f", "--records", "lines", "--size-only", "-p", "brotli:level=5,dict=[none;train],lib="+lib)
	if 3*cells[1].EncodedBytes > 2*cells[0].EncodedBytes {
		t.Errorf("%+v", cells)
	}
}

func TestTrainingNeverSeesWhatIsMeasured(t *testing.T) {
	u := newUser(t)
	// A dictionary can help on noise only if it holds those very bytes, and this one has room for all.
	random := noise(200 * 600)
	for i := range 200 {
		u.write(fmt.Sprint("d/", i), random[600*i:][:600])
	}
	for _, c := range u.cells("run", "d", "-p", "lz4:level=9,dict=train,dict-size=64KB", "--size-only") {
		if c.EncodedBytes < c.Bytes {
			t.Fatalf("%+v", c)
		}
	}
}

func TestSavedDictionaryServesTheTool(t *testing.T) {
	u := newUser(t)
	testenv.Program(t, "zstd")
	u.write("f", events(1000))
	trained := u.cells("run", "f", "--records", "lines", "--size-only", "-p", "zstd:dict=train,dict-size=4KB", "--save-dict", "saved")[0]
	paths, _ := filepath.Glob(u.path("saved/zstd-*.dict"))
	if len(paths) != 1 || int64(len(u.read("saved/"+filepath.Base(paths[0])))) != trained.DictionaryBytes || trained.DictionaryBytes > 4000 {
		t.Fatalf("%v for %+v", paths, trained)
	}
	u.write("one", events(1))
	ours := u.cells("run", "one", "--size-only", "-p", "zstd:dict="+paths[0])[0]
	if tools := len(u.shell(0, "zstd -c --no-check -D saved/*.dict one")); ours.EncodedBytes != int64(tools) {
		t.Errorf("%d bytes, and %d from the tool", ours.EncodedBytes, tools)
	}
}

func TestDictionaryOfASharedLibrary(t *testing.T) {
	u := newUser(t)
	testenv.Program(t, "cc")
	// It leaves out the start that a record shares with the dictionary, which is the first training record.
	u.write("prefix.c", `#include <string.h>
#include "entrobench.h"
static const uint8_t *known; static size_t size;
int64_t entrobench_dictionary(void *s, const uint8_t *d, size_t n) { known = d; size = n; return 0; }
int64_t entrobench_train(void *s, const uint8_t *src, const size_t *lengths, size_t count, uint8_t *dst, size_t cap) {
	memcpy(dst, src, lengths[0]); return lengths[0];
}
int64_t entrobench_encode(void *s, const uint8_t *src, size_t n, uint8_t *dst, size_t cap) {
	size_t k = 0; while (k < n && k < size && src[k] == known[k]) k++;
	dst[0] = k; memcpy(dst + 1, src + k, n - k); return 1 + n - k;
}
int64_t entrobench_decode(void *s, const uint8_t *src, size_t n, uint8_t *dst, size_t cap) {
	memcpy(dst, known, src[0]); memcpy(dst + src[0], src + 1, n - 1); return cap;
}
`)
	u.shell(0, "cc -shared -fPIC -I "+testenv.Root()+"/sdk/c -o libprefix.so prefix.c")
	u.write("f", strings.Repeat("the same line\n", 100))
	c := u.cells("run", "f", "--records", "lines", "-p", "./libprefix.so:dict=train")[0]
	if c.DictionaryBytes != 14 || c.EncodedBytes != 3*c.Records {
		t.Errorf("%+v", c)
	}
}

func TestFiltersGoBeforeAnyCoder(t *testing.T) {
	u := newUser(t)
	u.write("f", readings(20_000)+"odd")
	cells := u.cells("run", "f", "-p", "zstd:filter=[none;Delta4+Shuffle4]", "-p", "copy:filter=xor8+x86", "-p", "exec:encode=cat,decode=cat,filter=delta1")
	if cells[1].Plugin != "zstd:filter=delta4+shuffle4" || 10*cells[1].EncodedBytes > 8*cells[0].EncodedBytes {
		t.Errorf("%+v", cells[:2])
	}
	if cells[2].EncodedBytes != cells[2].Bytes+2 || cells[3].EncodedBytes != cells[3].Bytes+1 {
		t.Errorf("the header is not a byte for each filter: %+v", cells[2:])
	}
	u.refused("unknown filter", "run", "f", "-p", "zstd:filter=shuffle3")
}

func TestPythonHasTheSameFiltersAndRecords(t *testing.T) {
	u := newUser(t)
	slow(t, "starts Python many times")
	testenv.Need(t, "Python with grpcio and numpy", u.command("/usr/bin/python3", "-c", "import grpc, numpy").Run())
	u.env = append(u.env, "PYTHONPATH="+testenv.Root()+"/sdk/python", "PYTHONDONTWRITEBYTECODE=1")
	u.write("same.py", "#!/usr/bin/python3\nimport entrobench\nentrobench.serve(entrobench.Encoder('copy', bytes, bytes))\n")
	u.must(os.Chmod(u.path("same.py"), 0o755))
	u.write("f", readings(500)+strings.Repeat("\xe8\x10\x00\x00\x00\xe9\xf0\xff\xff\xff\n", 9)+"odd")
	// Each side decodes the streams of the other, so the bytes must be the same.
	const chains = ":filter=[x86+delta2+shuffle8;xor4+bitshuffle4;delta8+bitshuffle1+xor1+shuffle2]"
	u.run(0, "check", "f", "--base", "copy"+chains, "--head", "./same.py"+chains, "--compatible", "--size-only")
	u.run(0, "check", "f", "--base", "copy:filter=delta1", "--head", "./same.py:filter=delta1", "--records", "lines", "--compatible", "--size-only")
}

func TestUnpackAndExclude(t *testing.T) {
	u := newUser(t)
	for _, tool := range []string{"gzip", "zstd", "xz", "bzip2"} {
		testenv.Program(t, tool)
	}
	u.write("d/plain", prose)
	u.write("d/cache/deep/junk", "x")
	u.shell(0, "cd d; gzip -k plain; zstd -q plain; xz -k plain; bzip2 -k plain; head -c 60 plain.xz >../cut.xz; cat plain.gz plain.gz >../twice.gz")
	u.write("twice.gz", u.read("twice.gz")+"\x00\x00\x00\x00")
	u.write("text", "BZh9 is how a stream starts")
	u.run(0, "run", "text", "-p", "copy", "--size-only", "--unpack")
	cells := u.cells("run", "d", "-p", "copy", "--size-only", "--unpack", "--exclude", "cache")
	for _, c := range cells {
		if c.DataSHA256 != cells[0].DataSHA256 || len(cells) != 5 {
			t.Errorf("%+v of %d", c, len(cells))
		}
	}
	out, log := u.exec(0, binary, "run", "d", "-p", "copy", "--size-only", "--exclude", "*.{xz,bz2}", "--exclude", "*.typo")
	u.contains(out+log, "compressed already: plain.gz (gzip); plain.zst (zstd). --unpack", "d: 4 files", "*.typo matches nothing")
	if c := u.cells("run", "twice.gz", "-p", "copy", "--size-only", "--unpack")[0]; c.Bytes != 2*int64(len(prose)) {
		t.Errorf("%+v", c)
	}
	u.refused("cut.xz: unpacking it as xz", "run", "cut.xz", "--unpack")
	u.refused("leaves no data", "run", "d", "--exclude", "*")
}

func TestSubsetEstimatesTheWhole(t *testing.T) {
	u := newUser(t)
	u.write("d/a.log", events(30_000))
	u.write("d/b.bin", noise(2e6))
	u.write("d/c.f32", readings(500_000))
	type totals struct{ Totals []cell }
	for _, workload := range []string{"--threads=1", "--records=lines", "--block=4KiB"} {
		var whole totals
		u.json(&whole, 0, "run", "d", "-p", "lz4", "--size-only", workload)
		truth := *whole.Totals[0].BitsPerSymbol
		c := u.cells("run", "d", "-p", "lz4", "--size-only", workload, "--subset", "2MB")[0]
		if c.Kind != "estimate" || c.Bytes > 2e6 || c.Bytes < 1.5e6 || truth < c.Low || truth > c.High || c.High > 1.5*c.Low {
			t.Errorf("%s: the truth is %.3f: %+v", workload, truth, c)
		}
	}
	sum := func(seed string) string {
		return u.cells("run", "d", "-p", "lz4", "--size-only", "--subset", "1MB", "--seed", seed)[0].DataSHA256
	}
	if first := sum("1"); first != sum("1") || first == sum("2") {
		t.Error("the seed does not decide the sample")
	}
	if cells := u.cells("run", "d", "-p", "lz4", "--size-only", "--subset", "1GB"); len(cells) != 3 || cells[0].Kind != "coded" {
		t.Errorf("%+v", cells)
	}
}

func TestResumeNeverMixesDictionaries(t *testing.T) {
	u := newUser(t)
	u.write("d/a", events(300))
	u.write("d/b", events(200))
	args := []string{"run", "d", "--records", "lines", "-p", "lz4:dict=train", "--size-only", "--save-dict", "d", "--resume", "-o", "r.txt"}
	u.run(0, args...)
	_, log := u.exec(0, binary, args...)
	u.contains(log, "2 of 2 cells are done")
	u.write("d/b", strings.ToUpper(events(200)))
	_, log = u.exec(0, binary, args...)
	u.contains(log, "0 of 2 cells are done")
}
