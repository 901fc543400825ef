//go:build unix

package main

import (
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

// store runs a size-only measurement into a results file.
func (u *user) store(path string, args ...string) {
	u.Helper()
	u.run(0, append([]string{"run", "--size-only", "-o", path}, args...)...)
}

func TestFolderIsReportedOldestFirst(t *testing.T) {
	u := newUser(t)
	u.write("f", prose)
	u.must(os.Mkdir(u.path("runs"), 0o755))
	u.store("runs/n9", "f", "-p", "s2:as=x")
	u.store("runs/n10", "f", "-p", "copy:as=x")
	u.write("runs/n9", u.read("runs/n9")) // as a checkout may do
	u.contains(u.run(0, "report", "runs"), "FAIL: 1 grew")
	u.contains(u.run(0, "report", "runs/n10", "runs/n9"), "was made after the new one")

	started := regexp.MustCompile(`"started":"[^"]*"`)
	for _, name := range []string{"runs/n9", "runs/n10"} {
		u.write(name, started.ReplaceAllString(u.read(name), `"started":"2020-01-01T00:00:00Z"`))
		u.must(os.Chtimes(u.path(name), time.Time{}, time.Unix(1e9, 0)))
	}
	u.contains(u.run(0, "report", "runs"), "FAIL: 1 grew")
	u.must(os.Chtimes(u.path("runs/n9"), time.Time{}, time.Unix(1e9+1, 0)))
	u.contains(u.run(0, "report", "runs"), "PASS: 1 shrank")
}

func TestMergeNeedsOneReadingOfTables(t *testing.T) {
	slow(t, "makes many runs")
	u := newUser(t)
	u.write("data/a", "x;y\n1;2\n3;4\n")
	u.write("data/b", "x;y\n5;6\n7;8\n")
	shard := func(path, part string, reading ...string) {
		u.store(path, append([]string{"data", "-p", "entropy", "--symbols", "number", "--shard", part}, reading...)...)
	}
	shard("first", "1/2", "--column", "x")
	shard("same", "2/2", "--column", "x")
	shard("column", "2/2", "--column", "y")
	shard("precision", "2/2", "--column", "x", "--precision", "0.1")
	shard("decimal", "2/2", "--column", "x", "--decimal", "comma")
	u.run(0, "merge", "first", "same", "-o", "all")
	for _, other := range []string{"column", "precision", "decimal"} {
		u.refused("different plans", "merge", "first", other, "-o", "none")
	}

	// A plan of format 1 lists no columns.
	columns := regexp.MustCompile(`,"columns":\["."\]`)
	for _, name := range []string{"first", "same", "column"} {
		u.write(name, columns.ReplaceAllString(u.read(name), ""))
	}
	u.run(0, "merge", "first", "same", "-o", "again")
	u.refused("different --column", "merge", "first", "column", "-o", "none")
}

func TestCompareSaysWhatItCannotJudge(t *testing.T) {
	u := newUser(t)
	u.write("data/a", prose)
	u.write("data/b", prose+"!")
	u.store("whole", "data", "-p", "copy")
	u.store("shard", "data", "-p", "copy", "--shard", "1/2")
	u.store("threads", "data", "-p", "copy", "--threads", "2")
	whole := u.read("whole")
	u.write("cut", whole[:len(whole)-20])
	for _, old := range []string{"shard", "cut"} {
		u.contains(u.run(exitTrouble, "compare", old, "whole"), "VOID")
		u.contains(u.run(exitTrouble, "compare", old, "whole", "--format", "json"), `"passed": false`)
		u.contains(u.run(exitTrouble, "compare", old, "whole", "--format", "junit"), `failures="1"`)
	}
	u.contains(u.run(0, "compare", "whole", "threads"), "--threads 1 and the new has 2")
}

func TestHomeFolderIsNotStored(t *testing.T) {
	slow(t, "makes many runs")
	u := newUser(t)
	home := u.path("alice")
	u.env = append(u.env, "HOME="+home)
	u.write("alice/f", prose)
	u.write("alice/tool.sh", "cat")
	plugin := "exec:encode=sh " + home + "/tool.sh,decode=cat"
	missing := "exec:encode=" + home + "/missing,decode=cat"
	run := []string{"run", home + "/f", "-p", plugin, "-p", missing, "--size-only", "--resume", "-o", home + "/r.txt"}
	check := []string{"check", home + "/f", "-p", plugin, "--baseline", home + "/sizes.txt"}
	u.run(0, append(run, "--export", "json=r.json")...)
	u.run(0, append(check, "--update", "--export", "markdown=check.md")...)
	u.run(0, "report", home+"/r.txt", home+"/sizes.txt", "--export", "csv=both.csv")
	u.store("above.txt", ".", "-p", "copy")
	for _, name := range []string{"alice/r.txt", "alice/sizes.txt", "r.json", "check.md", "both.csv", "above.txt"} {
		if text := u.read(name); strings.Contains(text, "alice") || !strings.Contains(text, "~/") {
			t.Errorf("%s:\n%s", name, text)
		}
	}

	for _, stored := range []string{"~/", home + "/"} {
		for _, name := range []string{"alice/r.txt", "alice/sizes.txt"} {
			u.write(name, strings.ReplaceAll(u.read(name), "~/", stored))
		}
		u.contains(u.run(0, check...), "1 unchanged")
		_, log := u.exec(0, binary, run...)
		u.contains(log, "2 of 2 cells are done")
	}
}

func TestFirstSignalEndsAReader(t *testing.T) {
	for _, command := range []string{"report pipe", "compare pipe pipe", "merge pipe -o all", "explain pipe"} {
		t.Run(command, func(t *testing.T) {
			u := newUser(t)
			u.must(syscall.Mkfifo(u.path("pipe"), 0o600))
			cmd := u.command(binary, strings.Fields(command)...)
			u.must(cmd.Start())
			deadline := time.AfterFunc(20*time.Second, func() { _ = cmd.Process.Kill() })
			defer deadline.Stop()
			pipe, err := os.OpenFile(u.path("pipe"), os.O_WRONLY, 0) // waits for the reader
			u.must(err)
			u.must(cmd.Process.Signal(syscall.SIGTERM))
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitTrouble {
				t.Errorf("it ended with %v", err)
			}
			u.must(pipe.Close())
			if left, _ := os.ReadDir(u.dir); len(left) != 1 {
				t.Errorf("it left %v", left)
			}
		})
	}
}

func TestCompareOfEmptyFilesIsRefused(t *testing.T) {
	u := newUser(t)
	u.write("empty", "")
	u.run(0, "run", "empty", "-p", "copy", "-o", "old.txt")
	u.run(0, "run", "empty", "-p", "copy", "-o", "new.txt")
	u.refused("nothing was compared", "compare", "old.txt", "new.txt")
}

func TestFileWithTheNameOfALockIsKept(t *testing.T) {
	u := newUser(t)
	u.write("f", prose)
	u.write("Cargo.lock", "version = 4")
	u.refused("name other results", "run", "f", "-p", "copy", "-o", "Cargo")
	u.contains(u.read("Cargo.lock"), "version = 4")
}
