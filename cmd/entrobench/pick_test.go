package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

type picked struct {
	Pick struct {
		Spec, Verdict, Command string
		Ratio                  float64
	}
	Picks []struct{ Goal string }
	Cells []cell
}

// pick has a budget that a loaded machine cannot use up on so little data.
func (u *user) pick(code int, args ...string) (p picked) {
	u.Helper()
	u.json(&p, code, append([]string{"pick", "--budget", "10m"}, args...)...)
	return p
}

func TestPickAmongGivenSettings(t *testing.T) {
	u := newUser(t)
	u.write("f", events(3000))
	among := func(code int, needs ...string) picked {
		return u.pick(code, append([]string{"f", "-p", "lz4", "-p", "bzip2"}, needs...)...)
	}
	for needs, want := range map[string]string{
		"--min-encode=1kB/s":                     "bzip2",
		"--min-decode=0.3GB/s":                   "lz4",
		"--max-memory=2MB":                       "lz4",
		"--link-speed=8kbit/s":                   "bzip2",
		"--link-speed=1TB/s":                     "",
		"--storage-price=1 --cpu-price=0.000001": "bzip2",
		"--storage-price=0.0001 --cpu-price=100": "",
	} {
		if raceDetector && want == "lz4" {
			continue // the detector changes speed and memory
		}
		if got := among(0, strings.Fields(needs)...).Pick; got.Spec != want || (want == "") != (got.Verdict == "raw") {
			t.Errorf("%s: %+v, want %q", needs, got, want)
		}
	}
	if got := among(exitFailed, "--min-encode=1TB/s", "-o", "r.txt").Pick; got.Verdict != "none" {
		t.Errorf("%+v", got)
	}
	u.contains(u.run(0, "report", "r.txt"), "Nothing meets the needs", "too slow")
	u.refused("both bits and bytes", "pick", "f", "--link-speed", "1Gb/s")
	u.refused("go together", "pick", "f", "--cpu-price", "1")
	u.refused("needs the data", "pick")
}

func TestPickFindsAFilter(t *testing.T) {
	u := newUser(t)
	slow(t, "tries every compressor")
	u.write("f", readings(30_000))
	p := u.pick(0, "f", "-o", "r.txt")
	if !strings.Contains(p.Pick.Spec, "filter=") || len(p.Picks) != 3 {
		t.Errorf("%+v", p)
	}
	u.contains(u.run(0, "report", "r.txt"), "(fast", "(balanced", "(small", "a strong model")
}

func TestPickFindsADictionary(t *testing.T) {
	u := newUser(t)
	slow(t, "tries every compressor")
	u.write("f", events(2000))
	p := u.pick(0, "f", "--records", "lines", "--min-encode", "5", "--save-dict", "saved here", "--export", "html=page.html", "--export", "csv=rows.csv")
	u.contains(u.read("page.html"), "Use "+p.Pick.Spec)
	u.contains(u.read("rows.csv"), ",the choice")
	if !strings.Contains(p.Pick.Spec, "dict=train") {
		t.Fatalf("%+v", p.Pick)
	}
	if p.Pick.Command != "" { // the tool of gzip takes none
		u.shell(0, "head -1 f | "+p.Pick.Command+" >packed")
	}
}

func TestPickFindsALongWindow(t *testing.T) {
	u := newUser(t)
	slow(t, "tries every compressor")
	measuresTheProgram(t)
	u.write("f", strings.Repeat(noise(17e6), 2)) // beyond the window of any other fast coder
	if got := u.pick(0, "f", "--min-encode", "60").Pick; !strings.Contains(got.Spec, "long=true") || !strings.Contains(got.Command, "--long=27") {
		t.Errorf("%+v", got)
	}
}

func TestPickWeighsALargeFileAmongSmallOnes(t *testing.T) {
	u := newUser(t)
	u.write("d/noise", noise(1e6))
	for i, line := range slices.Collect(strings.Lines(events(200))) {
		u.write(fmt.Sprint("d/", i), strings.Repeat(line, 40))
	}
	// The small files hold about half of the bytes, and take almost none.
	for _, seed := range []string{"1", "2", "3"} {
		if got := u.pick(0, "d", "-p", "lz4:dict=train", "--min-encode", "0.001", "--seed", seed).Pick; got.Ratio < 1.4 || got.Ratio > 2.5 {
			t.Errorf("%+v", got)
		}
	}
}
