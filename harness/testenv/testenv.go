// Package testenv finds what entrobench's own tests need from outside the
// project. A test that lacks it is skipped, except in CI, where it fails.
// Tests in every folder use it, so it cannot be internal, but it is no part of the API.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Root returns the project's folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Need skips the test if err is not nil.
func Need(t testing.TB, what string, err error) {
	t.Helper()
	switch {
	case err == nil:
	case os.Getenv("CI") != "":
		t.Fatalf("needs %s: %v", what, err)
	default:
		t.Skipf("needs %s: %v", what, err)
	}
}

// Shared returns a path in the folder of corpora and reference values that
// lies beside the project.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(), "..", "shared", name)
	_, err := os.Stat(path)
	Need(t, "../shared/"+name, err)
	return path
}

// Corpus returns a file of the public corpora, such as canterbury/alice29.txt.
func Corpus(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(Shared(t, "corpora/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Program returns the path of an outside program.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	Need(t, "the program "+name, err)
	return path
}
