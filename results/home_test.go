//go:build unix

package results

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
)

func TestWithoutHome(t *testing.T) {
	t.Setenv("HOME", "/home/al/")
	for text, want := range map[string]string{
		"/home/al":                    "~",
		"x:a=/home/al/a,b=[/home/al]": "x:a=~/a,b=[~]",
		"-o/home/al/r":                "-o~/r",
		"/home/al:/home/al/bin":       "~:~/bin",
		"failed in /home/al.":         "failed in ~.",
		"../../home/al/f":             "~/f",
		"/home/al/home/al":            "~/home/al",
		"/home/alan /home/al.b/f":     "/home/alan /home/al.b/f",
		"./home/al /mirror/home/al/f": "./home/al /mirror/home/al/f",
		`{"log":"one\n/home/al/two"}`: `{"log":"one\n~/two"}`,
	} {
		if got := WithoutHome(text); got != want || WithoutHome(got) != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
	t.Setenv("HOME", "/")
	if got := WithoutHome("/ and /etc"); got != "/ and /etc" {
		t.Errorf("with / for a home: %s", got)
	}
}

func TestStoredRunsAreReadWithoutHome(t *testing.T) {
	t.Setenv("HOME", "/home/alice")
	const path = "/home/alice/x"
	c := coded(path, &File{Name: path, Dataset: path, PrefixOf: path, Truth: &Truth{Source: path}, Kind: "byte"}, 1, 1)
	c.Encode, c.Decode = nil, nil
	c.Error, c.Notes, c.Details = path, []string{path}, json.RawMessage(`"`+path+`"`)
	c.Plugin.Spec, c.Plugin.Implementation = path, path
	c.Plugin.Params = map[string]string{"dict": path}
	c.Plugin.Build.Libraries = map[string]string{path: path}
	plan := Plan{Plugins: []PlannedPlugin{{Label: path, Spec: path}}, Files: []PlannedFile{{Name: path}}}
	run := &Run{Cells: []*Cell{c}, Header: Header{
		Machine: machine, Command: []string{path}, Datasets: map[string]int{path: 1},
		Gate: &Rules{Base: path}, Shard: &Shard{Plan: plan},
	}}
	var before, after bytes.Buffer
	if err := run.Write(&before); err != nil {
		t.Fatal(err)
	}
	run, err := Read(&before)
	if err != nil {
		t.Fatal(err)
	}
	if err := run.Write(&after); err != nil || strings.Contains(after.String(), "alice") {
		t.Errorf("%v\n%s", err, &after)
	}
}

func TestHidingHomeKeepsLabelsApart(t *testing.T) {
	t.Setenv("HOME", "/home/alice")
	f := file("f", 1)
	run := &Run{Cells: []*Cell{coded("/home/alice/x", f, 1, 1), coded("~/x", f, 1, 1)}}
	run.HideHome()
	if run.Cells[0].Key() == run.Cells[1].Key() {
		t.Error("two cells have one key")
	}
}
