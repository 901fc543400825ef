//go:build unix

package main

import (
	"io"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestExportsReplaceOnlyReports(t *testing.T) {
	u := newUser(t)
	u.write("f", prose)
	run := []string{"run", "f", "-p", "copy", "--size-only"}
	u.run(0, append(run, "-o", "r.txt")...)
	for name, content := range map[string]string{
		"main.go":     "package main\n",
		"mirror.tar":  noise(2000),
		"notes.md":    "### Notes\n",
		"damaged.txt": strings.Replace(u.read("r.txt"), "# file {", "# file {{", 1),
	} {
		u.write(name, content)
		u.refused("replace", append(run, "--export", "markdown="+name)...)
		if u.read(name) != content {
			t.Errorf("%s was overwritten", name)
		}
	}

	u.run(0, append(run, "--export", "json=r.json")...)
	u.refused("a file that this command uses", "run", "f", "-p", "ngram:train=r.json", "--export", "json=r.json")

	u.write("meddle.sh", "cat; echo precious >late.md")
	u.refused("no entrobench report",
		"run", "f", "-p", "exec:encode=sh meddle.sh,decode=cat", "--size-only", "--export", "markdown=late.md")
}

func TestExportsAreAtomic(t *testing.T) {
	u := newUser(t)
	u.run(0, "explain", "--text", "ab", "--export", "json=r.json")
	before := u.read("r.json")
	reader, err := os.Open(u.path("r.json"))
	u.must(err)
	u.run(0, "explain", "--text", "abc", "--export", "json=r.json")
	seen, err := io.ReadAll(reader)
	u.must(err)
	u.must(reader.Close())
	if string(seen) != before || u.read("r.json") == before {
		t.Errorf("a reader of the old report saw:\n%s", seen)
	}
}

func TestExportsAddToStreamsAndSummaries(t *testing.T) {
	u := newUser(t)
	u.env = append(u.env, "GITHUB_STEP_SUMMARY="+u.path("summary"))
	u.shell(0, `
		echo before >summary
		entrobench explain --text ab --export markdown="$GITHUB_STEP_SUMMARY"
		echo after >>summary
		{ echo before >&2; entrobench explain --text ab --export markdown=/dev/stderr; echo after >&2; } 2>log`)
	for _, name := range []string{"summary", "log"} {
		u.contains(u.read(name), "before\n", "Kraft sum", "after\n")
	}
}

func TestUnwritableProfileFolderIsRefusedFirst(t *testing.T) {
	u := newUser(t)
	u.write("f", prose)
	u.refused("--profile: cannot write",
		"run", "f", "-p", "copy", "--size-only", "--profile", "f/profiles", "-o", "r.txt")
	if _, err := os.Stat(u.path("r.txt")); err == nil {
		t.Error("the run was made")
	}
}

func TestOwnFilesAreNoData(t *testing.T) {
	slow(t, "makes many runs")
	u := newUser(t)
	u.write("data/a", prose)
	u.write("data/yarn.lock", "")
	u.write("data/server.cpu.pprof", noise(100))
	measured := func(args ...string) (names []string) {
		for _, c := range u.cells(args...) {
			names = append(names, c.File)
		}
		return names
	}
	run := []string{"run", "data", "-p", "copy", "--size-only"}
	for _, format := range []string{"table", "json", "csv", "markdown", "junit", "html", "svg", "png"} {
		run = append(run, "--export", format+"=data/report."+format)
	}
	want := measured(append(run, "-o", "data/r.txt")...)
	for _, name := range []string{"r.txt.lock", "copy_on_a.encode.cpu.pprof", "all.txt.parts/1.log"} {
		u.write("data/"+name, "")
	}
	if got := measured(run...); len(got) != 3 || !slices.Equal(got, want) {
		t.Errorf("measured %q, and then %q", want, got)
	}
	_, log := u.exec(0, binary, run...)
	u.contains(log, "not measured", "r.txt")
	if got := measured("run", "data", "data/r.txt", "-p", "copy", "--size-only"); !slices.Contains(got, "r.txt") {
		t.Errorf("a file named by itself is not among %q", got)
	}
}
