package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// The programs that the tests run.
var binary, faulty, planted string

// raceDetector says that the tests, and so the program, are built with -race.
var raceDetector bool

func TestMain(m *testing.M) {
	// Many tests wait for a timeout, which would leave a core idle. A flag on the command line still wins.
	if err := flag.Set("test.parallel", fmt.Sprint(2*runtime.GOMAXPROCS(0))); err != nil {
		panic(err)
	}
	dir, err := os.MkdirTemp("", "entrobench-test")
	if err != nil {
		panic(err)
	}
	buildInto(dir, fmt.Sprint("-race=", raceDetector), ".")
	// The plugins are built as the host builds them, which fills the cache once for all tests.
	buildInto(dir, "-trimpath", "./testdata/faulty", "./testdata/planted")
	binary = filepath.Join(dir, "entrobench")
	faulty = filepath.Join(dir, "faulty")
	planted = filepath.Join(dir, "planted")
	code := m.Run()
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

func buildInto(dir string, args ...string) {
	build := exec.Command("go", append([]string{"build", "-ldflags=-s", "-o", dir + "/"}, args...)...)
	if out, err := build.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
}

// slow leaves a test out of the short set.
func slow(t *testing.T, reason string) {
	t.Helper()
	if testing.Short() {
		t.Skip("slow: it " + reason)
	}
}

// measuresTheProgram skips a test of the program's own memory or speed where the race detector inflates them.
func measuresTheProgram(t *testing.T) {
	t.Helper()
	if raceDetector {
		t.Skip("the race detector changes memory and speed")
	}
}

// A user has an empty folder, and a cache and a state folder of their own.
type user struct {
	*testing.T
	dir   string
	env   []string
	stdin string
}

// oneSample spares a run 14 processes for each coder.
const oneSample = "ENTROBENCH_SAMPLES=1"

func newUser(t *testing.T) *user {
	t.Helper()
	t.Parallel()
	u := &user{T: t, dir: t.TempDir()}
	u.env = []string{
		"XDG_STATE_HOME=" + t.TempDir(),
		"ENTROBENCH_CACHE=" + t.TempDir(),
		"ENTROBENCH_TIME=2ms",
		oneSample,
	}
	if raceDetector {
		u.failOnRaces()
	}
	return u
}

// failOnRaces has the race detector report to files. On stderr a report could be
// missed: some tests kill the program, and the host keeps what its plugins print.
func (u *user) failOnRaces() {
	dir := u.TempDir()
	// By default the detector also sleeps for a second at each exit.
	u.env = append(u.env, fmt.Sprintf("GORACE=atexit_sleep_ms=0 log_path='%s'", filepath.Join(dir, "race")))
	u.Cleanup(func() {
		logs, err := os.ReadDir(dir)
		u.must(err)
		for _, log := range logs {
			report, err := os.ReadFile(filepath.Join(dir, log.Name()))
			u.must(err)
			u.Errorf("the race detector reported:\n%s", report)
		}
	})
}

// withUsualSamples lets the program choose how many samples to take.
func (u *user) withUsualSamples() {
	u.env = slices.DeleteFunc(u.env, func(setting string) bool { return setting == oneSample })
}

func (u *user) path(name string) string { return filepath.Join(u.dir, name) }

func (u *user) write(name, content string) {
	u.Helper()
	u.must(os.MkdirAll(filepath.Dir(u.path(name)), 0o755))
	u.must(os.WriteFile(u.path(name), []byte(content), 0o644))
}

func (u *user) read(name string) string {
	u.Helper()
	text, err := os.ReadFile(u.path(name))
	u.must(err)
	return string(text)
}

func (u *user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u *user) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env, cmd.Stdin = u.dir, append(os.Environ(), u.env...), strings.NewReader(u.stdin)
	return cmd
}

// exec runs a program that must end with that exit code.
func (u *user) exec(code int, program string, args ...string) (stdout, stderr string) {
	u.Helper()
	var out, log bytes.Buffer
	cmd := u.command(program, args...)
	cmd.Stdout, cmd.Stderr = &out, &log
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != code {
		u.Fatalf("%s %q: %v, want exit code %d\n%s%s", filepath.Base(program), args, err, code, &out, &log)
	}
	return out.String(), log.String()
}

func (u *user) run(code int, args ...string) (stdout string) {
	u.Helper()
	stdout, _ = u.exec(code, binary, args...)
	return stdout
}

// refused checks that the command ends with exit code 2 and that message.
func (u *user) refused(message string, args ...string) {
	u.Helper()
	_, stderr := u.exec(exitTrouble, binary, args...)
	u.contains(stderr, message)
}

func (u *user) contains(text string, parts ...string) {
	u.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			u.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

// A cell has the names that scripts rely on.
type cell struct {
	Plugin, File, Status, Error, Kind string
	Implementation                    string
	Bytes, Symbols                    int64
	SymbolKind                        string   `json:"symbol_kind"`
	BitsPerSymbol                     *float64 `json:"bits_per_symbol"`
	EncodedBytes                      int64    `json:"encoded_bytes"`
	Encode                            *float64 `json:"encode_mb_s"`
	Decode                            *float64 `json:"decode_mb_s"`
	EncodeBest                        float64  `json:"encode_best_mb_s"`
	DecodeBest                        float64  `json:"decode_best_mb_s"`
	EncodeAllocs                      *float64 `json:"encode_allocs"`
	PeakMemory                        int64    `json:"peak_memory_bytes"`
	Redundancy                        float64
	EntropyRate                       float64 `json:"entropy_rate"`
	Machine                           string
	Warm                              bool
	Notes                             []string
	Values                            map[string]float64
	Block, Threads, Records           int64
	EncodePerRecord                   float64 `json:"encode_ns_per_record"`
	DataSHA256                        string  `json:"data_sha256"`
	DictionaryBytes                   int64   `json:"dictionary_bytes"`
	TrainingRecords                   int64   `json:"training_records"`
	BreakEven                         int64   `json:"break_even_records"`
	Low                               float64 `json:"low_bits_per_symbol"`
	High                              float64 `json:"high_bits_per_symbol"`
}

func (u *user) json(into any, code int, args ...string) {
	u.Helper()
	u.must(json.Unmarshal([]byte(u.run(code, append(args, "--format", "json")...)), into))
}

func (u *user) cells(args ...string) []cell {
	u.Helper()
	var doc struct {
		Schema int
		Cells  []cell
	}
	if u.json(&doc, 0, args...); doc.Schema != 1 {
		u.Errorf("schema %d", doc.Schema)
	}
	// Otherwise a loop over the cells would pass on none. Only a shard may be empty.
	if len(doc.Cells) == 0 && !slices.Contains(args, "--shard") {
		u.Fatalf("%q gave no cells", args)
	}
	return doc.Cells
}

func noise(n int) string {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return string(data)
}

var prose = strings.Repeat("It was a dark and stormy night; the rain fell in torrents. ", 200)

var cLibraries = []string{"zstd", "xz", "bzip2", "gzip", "lz4", "brotli", "snappy", "libdeflate", "isal", "bzip3", "lzo"}
