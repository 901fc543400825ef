//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/entrobench/entrobench/harness/testenv"
)

var codeBlock = regexp.MustCompile("(?s)\n```(sh|\\w+ file=(\\S+))\n(.*?\n)```")

func needPython(t *testing.T) {
	testenv.Need(t, "Debian's python3-grpcio and python3-protobuf", exec.Command("/usr/bin/python3", "-c", "import grpc, google.protobuf").Run())
}

func (u *user) shell(code int, script string) (stdout string) {
	u.Helper()
	stdout, _ = u.exec(code, "env", "PATH="+filepath.Dir(binary)+":"+os.Getenv("PATH"), "sh", "-ec", script)
	return stdout
}

// TestDocsExamples writes each page's files and runs its commands, in order.
func TestDocsExamples(t *testing.T) {
	slow(t, "builds and verifies plugins")
	for page, want := range map[string][]string{
		"tutorial.md": {"ok    damaged", "rle", "PASS against sizes.txt", "counts:step=16", "upper bound", "gzip-cli:level=9 †", "py-bz2"},
		"protocol.md": {"bare"},
		"go.md":       {"huffman: 56697 bytes", "ok  \texample.com/bench"},
		"native.md":   {"ok    large", "ok    damaged", "mine:level=8", "PASS against HEAD"},
	} {
		t.Run(page, func(t *testing.T) {
			u := newUser(t)
			text, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", page))
			u.must(err)
			if page != "go.md" {
				u.must(os.CopyFS(u.dir, os.DirFS(filepath.Join(testenv.Root(), "sdk", "python"))))
			}
			for _, role := range []string{"AUTHOR", "COMMITTER"} {
				u.env = append(u.env, "GIT_"+role+"_NAME=test", "GIT_"+role+"_EMAIL=test@example.com")
			}
			u.env = append(u.env, "CHECKOUT="+testenv.Root())
			if page == "native.md" {
				testenv.Program(t, "make")
				testenv.Program(t, "cc")
			}
			var output string
			for _, block := range codeBlock.FindAllStringSubmatch(string(text), -1) {
				if filepath.Ext(block[2]) == ".py" {
					needPython(t)
				}
				if block[2] != "" {
					u.write(block[2], block[3])
				} else {
					output += u.shell(0, block[3])
				}
			}
			u.contains(output, want...)
		})
	}
}
