package configs

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/unicode"
)

func load(t *testing.T, name, text string, args ...string) (*Suite, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	flags := pflag.NewFlagSet("", pflag.PanicOnError)
	flags.Int("threads", 1, "")
	flags.StringArray("plugins", nil, "")
	_ = flags.Parse(args)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return Load(path, flags, nil)
}

func TestSuitesAsPeopleSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"s.yaml": "Plugins: ['x:a=1,B=2']\nsize_only: true\nblock: 4KiB\ntimeout: 30s\n",
		"s.TOML": "plugins = ['x:a=1,B=2']\nsize-only = true\nblock = 4096\ntimeout = '30s'\n",
		"s.json": `{"plugins": "x:a=1,B=2", "SIZE-ONLY": true, "block": 4096, "timeout": "30s"}`,
	} {
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), wide} {
			s, err := load(t, name, saved)
			if err != nil || !slices.Equal(s.Plugins, []string{"x:a=1,B=2"}) || !s.SizeOnly || s.Block[0] != 4096 || s.Timeout != 30*time.Second {
				t.Errorf("%q: %+v, %v", saved, s, err)
			}
		}
	}
}

func TestFlagsOverEnvironmentOverFile(t *testing.T) {
	t.Setenv("ENTROBENCH_THREADS", "3")
	t.Setenv("ENTROBENCH_SAMPLES", "5")
	s, err := load(t, "s.yaml", "threads: 2\nsamples: 2\nblock: 2\nplugins: [a, b]", "--threads=4", "--plugins=c:x=1,y=2")
	if err != nil || s.Threads[0] != 4 || s.Samples != 5 || s.Block[0] != 2 || !slices.Equal(s.Plugins, []string{"c:x=1,y=2"}) {
		t.Errorf("%+v, %v", s, err)
	}
}

func TestWhatViperWouldLetThroughIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"threads: 2.9":           "whole number",
		"block: -1":              "a size",
		"timeout: 30":            "with a unit",
		"threads: 0":             "out of range",
		"Threads: 1\nTHREADS: 2": "the same key",
		"thread:":                `did you mean "threads"`,
		"symbols: wrd":           `did you mean "word"`,
		"plugins: [{zstd: 1}]":   "write a spec as one text",
		"datasets: [{name: a, files: [{name: b}]}]":            "needs a sha256",
		"datasets: [{name: a, files: [{name: ../b, md5: c}]}]": "without folders",
		"datasets: [{name: a, fils: []}]":                      `did you mean "files"`,
	} {
		if _, err := load(t, "s.yaml", text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestEmbeddedFilesAreValid(t *testing.T) {
	for _, c := range Catalog() {
		if err := c.validate(); err != nil {
			t.Errorf("%s: %v", c.Name, err)
		}
	}
	for _, name := range Embedded() {
		if _, err := Load(name, &pflag.FlagSet{}, nil); err != nil {
			t.Error(err)
		}
	}
}

func FuzzSuite(f *testing.F) {
	f.Add("data: [a]\nthreads: 2\ndatasets: [{name: a, files: [{name: b, size: 1KB}]}]")
	f.Add(`{"block": 1e3, "plugins": null}`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, ext := range extensions {
			if s := Defaults(); parse([]byte(text), ext, &s) == nil && s.validate() == nil && (slices.Min(s.Threads) < 1 || slices.ContainsFunc(s.Block, func(b Size) bool { return b < 0 })) {
				t.Fatalf("accepted %+v", s)
			}
		}
	})
}
