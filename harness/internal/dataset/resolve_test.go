//go:build unix

package dataset

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/entrobench/entrobench/configs"
)

// tree makes a folder of files, in which "a -> b" is a link.
func tree(t *testing.T, entries ...string) string {
	t.Helper()
	root := t.TempDir()
	for _, entry := range entries {
		name, target, isLink := strings.Cut(entry, " -> ")
		path := filepath.Join(root, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if isLink {
			must(t, os.Symlink(target, path))
		} else {
			must(t, os.WriteFile(path, []byte(content), 0o644))
		}
	}
	return root
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// resolve also knows the corpora "team" and "files", each of which is the folder "source".
func resolve(t *testing.T, root string, data ...string) (files []*File, notes string) {
	t.Helper()
	suite := configs.Defaults()
	suite.Data, suite.DataDir = data, root
	for _, name := range []string{"team", "files"} {
		suite.Datasets = append(suite.Datasets, configs.Corpus{Name: name, URL: root + "/source", Files: pinned})
	}
	r := &Resolver{Suite: &suite, Store: newStore(t), Scratch: t.TempDir(), Stdin: strings.NewReader(content)}
	r.Note = func(text string) { notes += text + "\n" }
	files, err := r.Resolve(t.Context())
	must(t, err)
	return files, notes
}

func list(files []*File, field func(*File) string) string {
	var all []string
	for _, f := range files {
		all = append(all, field(f))
	}
	return strings.Join(all, " ")
}

func names(files []*File) string { return list(files, func(f *File) string { return f.Name }) }

func TestNames(t *testing.T) {
	root := tree(t, "a/one", "a/b/two", "b/one", "b/two", "c/a.txt", "x/b/one", "x/stdin", "source/a.txt")
	for data, want := range map[string]string{
		"a":             "b/two one",
		"a/one b/two":   "one two",
		"a team":        "b/two one a.txt",
		"b c":           "one two c/a.txt",
		"c b x/b":       "a.txt b/one b/two x/b/one",
		"a b":           "./b/two one b/one b/two",
		"a a/b":         "b/two one",
		"a/one b/one":   "one b/one",
		"c team":        "./a.txt a.txt",
		"x/stdin -":     "x/stdin stdin",
		"- /dev/stdin":  "stdin",
		"a/one ./a/one": "one",
	} {
		if files, _ := resolve(t, root, strings.Fields(data)...); names(files) != want {
			t.Errorf("%s: got %s, want %s", data, names(files), want)
		}
	}
}

func TestAddingAFileRenamesNoOther(t *testing.T) {
	data := []string{"a", "b", "loose/x", "team"}
	entries := []string{"loose/x", "source/a.txt", "a/one", "b/two"}
	owners := map[string]string{}
	for _, added := range []string{"b/three", "b/one", "a/two", "a/b/two", "a/x", "b/x", "a/a.txt"} {
		entries = append(entries, added)
		files, _ := resolve(t, tree(t, entries...), data...)
		before := owners
		owners = map[string]string{}
		for _, f := range files {
			owners[f.Name] = f.Dataset
		}
		for name, dataset := range before {
			if owners[name] != dataset {
				t.Errorf("adding %s took the name %s from a file of %s", added, name, dataset)
			}
		}
	}
}

func TestEachFolderIsItsOwnDataset(t *testing.T) {
	root := tree(t, "x/files/1", "generated/2", "x/team/3", "y/team/4", "loose", "source/a.txt")
	for data, want := range map[string]string{
		"x/files":                   "files",
		"x/files loose":             "files/ files",
		"generated gen:zipf:size=9": "generated/ generated",
		"x/team team y/team":        "team/ team y/team",
		"files loose":               "corpus:files files",
	} {
		files, _ := resolve(t, root, strings.Fields(data)...)
		if got := list(files, func(f *File) string { return f.Dataset }); got != want {
			t.Errorf("%s: got %s, want %s", data, got, want)
		}
	}
}

func TestLinksAndSpecialFiles(t *testing.T) {
	root := tree(t, "data/real/1", "far/2", "beside",
		"data/alias -> real", "data/linked -> ../far", "data/twice -> ../far", "data/up -> ..",
		"far/back -> ../data", "far/3 -> ../data/real/1",
		"data/dangling -> nowhere", "data/loop -> loop", "data/device -> /dev/null")
	must(t, syscall.Mkfifo(root+"/data/pipe", 0o644))
	files, notes := resolve(t, root, "data")
	if names(files) != "real/1 linked/2" {
		t.Errorf("got %s", names(files))
	}
	for _, name := range []string{"alias", "twice", "up", "back", "dangling", "loop", "device", "pipe"} {
		if !strings.Contains(notes, "/"+name+": ") {
			t.Errorf("no note on %s in:\n%s", name, notes)
		}
	}
	if files, _ := resolve(t, root, "data", "far/2"); names(files) != "real/1 2" {
		t.Errorf("with a linked file named too: got %s", names(files))
	}
}

func TestVirtualFilesAreCopied(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs /proc")
	}
	root := tree(t, "plain", "data/version -> /proc/version")
	open, err := os.Open(root + "/plain")
	must(t, err)
	defer func() { must(t, open.Close()) }()
	descriptor := fmt.Sprint("/dev/fd/", open.Fd())
	must(t, os.Symlink(descriptor, root+"/link"))

	for arg, source := range map[string]string{
		"/proc/sys/kernel/ostype": "/proc/sys/kernel/ostype",
		"data":                    "/proc/version",
		descriptor:                root + "/plain",
		"link":                    root + "/plain",
	} {
		want, err := os.ReadFile(source)
		must(t, err)
		files, _ := resolve(t, root, arg)
		f := files[0]
		if !strings.HasPrefix(filepath.Base(f.Path), "data") || f.Bytes != int64(len(want)) {
			t.Errorf("%s has %d bytes at %s, want a copy of %d", arg, f.Bytes, f.Path, len(want))
		}
	}
	if files, _ := resolve(t, root, "plain"); files[0].Path != root+"/plain" {
		t.Error("an ordinary file was copied")
	}
}
