//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/entrobench/entrobench/harness/testenv"
)

func TestHiddenCostsFailTheCheck(t *testing.T) {
	slow(t, "takes a dozen pairs of samples")
	for _, c := range []struct{ base, head, threshold, want string }{
		{"garbage", "leak", "10000%", "encode memory kept"},
		{"", "slow-new", "100%", "encode start"},
		{"", "slow-first", "100%", "encode start"},
		{"steady", "stall", "100%", "encode time"},
		{"steady", "background", "20%", "encode CPU time"},
		// A check stops at the first metric that is proven, and here any of the times may be.
		{"steady", "cache", "100%", "encode (best |CPU )?time"},
	} {
		t.Run(c.head, func(t *testing.T) {
			u := newUser(t)
			u.write("f", "bad"+prose)
			got := u.regressed("f", "--base", faulty+":mode="+c.base, "--head", faulty+":mode="+c.head, "--threshold", c.threshold, "--max-time", "1m")
			if !slices.ContainsFunc(got, regexp.MustCompile("^"+c.want+"$").MatchString) {
				t.Errorf("regressed: %q", got)
			}
		})
	}
}

func TestCacheDoesNotWinARun(t *testing.T) {
	u := newUser(t)
	u.write("f", "bad"+prose)
	cells := u.cells("run", "f", "-p", faulty+":mode=[cache;steady]", "--samples", "2")
	// New data takes it 3 ms, which is 4 MB/s on these 12 KB, or more if it waited for its core. A lookup gives thousands.
	if cells[0].EncodeBest > 400 || len(cells[0].Notes) != 1 || len(cells[1].Notes) != 0 {
		t.Errorf("%+v", cells)
	}
}

func TestMemoryStaysInTheGate(t *testing.T) {
	slow(t, "takes a dozen pairs of samples")
	const lax = "threshold: 1000000%\nallocs-threshold: 1000000%"
	t.Run("behind a script", func(t *testing.T) {
		u := newUser(t)
		u.write("f", "bad"+prose)
		u.write("s.yaml", lax)
		u.write("wrap", "#!/bin/sh\nuname >/dev/null\nexec "+faulty)
		u.must(os.Chmod(u.path("wrap"), 0o755))
		if got := u.regressed("f", "-c", "s.yaml", "--base", "./wrap", "--head", "./wrap:mode=hold"); !slices.Equal(got, []string{"encode peak memory"}) {
			t.Errorf("regressed: %q", got)
		}
	})
	t.Run("of a tool", func(t *testing.T) {
		measuresTheProgram(t)
		u := newUser(t)
		u.write("f", prose)
		u.write("s.yaml", lax)
		// This is less than the process that starts the tool holds.
		u.write("hungry.sh", "dd if=/dev/zero of=/dev/null bs=12M count=1 2>/dev/null; cat")
		got := u.regressed("f", "-c", "s.yaml", "--base", "exec:encode=cat,decode=cat", "--head", "exec:encode=sh hungry.sh,decode=cat")
		if !slices.Equal(got, []string{"encode peak memory"}) {
			t.Errorf("regressed: %q", got)
		}
	})
}

func TestOutputUnderTheClockMustDecode(t *testing.T) {
	slow(t, "starts Python")
	u := newUser(t)
	u.write("f", "bad one bad two ")
	u.contains(u.run(1, "run", "f", "--block", "8", "-p", faulty+":mode=mute-repeat"), "when its instance was reused")
	u.contains(u.run(1, "run", "f", "-p", faulty+":mode=mute-in-room"), "when its instance was reused")
	needPython(t)
	u.run(0, "new", "py", "--lang", "python")
	u.write("py/plugin.py", strings.Replace(u.read("py/plugin.py"), "def encode(data, level):", `seen = set()
def encode(data, level):
    if data in seen:
        return b""
    seen.add(data)`, 1))
	u.contains(u.run(1, "run", "f", "--block", "8", "-p", "./py/plugin.py", "--samples", "1"), "when its instance was reused")
}

func TestMissingToolIsNeverUnchanged(t *testing.T) {
	slow(t, "makes many runs")
	u := newUser(t)
	u.write("f", prose)
	u.write("g", prose+"!")
	u.write("tool", "#!/bin/sh\nexec cat")
	check := []string{"check", "f", "-p", "copy", "-p", "exec:as=tool,encode=./tool,decode=./tool", "--baseline", "sizes.txt"}
	u.run(0, append(check, "--update")...)
	u.contains(u.run(0, check...), "1 undecided", "speed and memory were not tested")
	u.contains(u.run(1, append(check, "--strict")...), "skipped")
	u.contains(u.run(0, append(check, "--format", "junit")...), "<skipped")

	u.must(os.Chmod(u.path("tool"), 0o755))
	u.run(0, append(check, "--update")...)
	u.must(os.Chmod(u.path("tool"), 0o644))
	check = append(check, "g")
	_, log := u.exec(0, binary, append(check, "--update")...)
	u.contains(log, "tool cannot run here, so its stored sizes are kept")
	u.must(os.Chmod(u.path("tool"), 0o755))
	u.write("tool", "#!/bin/sh\nif [ $# = 0 ]; then cat; echo; else head -c -1; fi")
	check[5] += " -d"
	u.contains(u.run(1, check...), "1 regressed")
}

func TestCheckOnTooLittleIsRefused(t *testing.T) {
	u := newUser(t)
	u.write("empty", "")
	u.write("a", prose)
	u.write("b", prose+"!")
	u.refused("nothing was compared", "check", "empty", "--base", "copy", "--head", "copy")
	u.run(0, "run", "a", "b", "-p", "copy", "--size-only", "--shard", "1/2", "-o", "part")
	u.refused("only shard 1/2", "check", "a", "b", "-p", "copy", "--baseline", "part")
}

func TestUpdateLosesNothing(t *testing.T) {
	u := newUser(t)
	u.write("f", prose)
	update := func(path string) []string {
		return []string{"check", "f", "-p", "copy", "--update", "--baseline", path}
	}
	u.run(0, "run", "f", "-p", "s2", "--samples", "1", "-o", "timed.txt")
	u.refused("holds timings", update("timed.txt")...)
	u.refused("cannot write the baseline", append(update("nowhere/sizes.txt"), "-o", "r.txt")...)
	if _, err := os.Stat(u.path("r.txt")); err == nil {
		t.Error("it was refused only after the run")
	}

	u.run(0, update("sizes.txt")...)
	sizes := u.read("sizes.txt")
	u.write("sizes.txt", "<<<<<<< HEAD\n"+sizes+"=======\n"+sizes+">>>>>>> other\n")
	u.refused("merge conflict", "check", "f", "-p", "copy", "--baseline", "sizes.txt")
	u.run(0, update("sizes.txt")...)
	u.contains(u.run(0, "check", "f", "-p", "copy", "--baseline", "sizes.txt"), "1 unchanged")
}

func TestUpdateKeepsTheSizesOfAMissingLibrary(t *testing.T) {
	slow(t, "runs every C library")
	u := newUser(t)
	u.needLibrary("zstd")
	u.write("f", prose)
	u.run(0, "check", "f", "--baseline", "sizes.txt", "--update")
	u.write("broken/libzstd.so.1", "")
	u.env = append(u.env, "LD_LIBRARY_PATH="+u.path("broken"))
	u.refused("sizes of zstd, which this machine lacks", "check", "f", "--baseline", "sizes.txt", "--update")
}

// usesLibrary makes the plugin that new wrote add as many bytes as the expression says.
func (u *user) usesLibrary(path, imports, padding string) {
	code := strings.ReplaceAll(fmt.Sprintf(paddedCoder, 12345, "bench"), "12345", padding)
	u.write(path, strings.Replace(code, "package main\n", "package main\n"+imports+"\n", 1))
}

func TestBaseRefFollowsTheCodeThatChanged(t *testing.T) {
	slow(t, "builds Go plugins")
	u := newUser(t)
	u.write("f", prose)
	u.write("go.mod", "module lib.example/pad/v2\n\ngo 1.26\n")
	u.write("pad.go", "package pad\n\nconst Bytes = 1\n")
	u.contains(u.run(0, "new", "bench"), "lib.example/pad/v2 take the code around it")
	u.usesLibrary("bench/main.go", `import "lib.example/pad/v2"`, "pad.Bytes")
	u.commit()
	u.write("pad.go", "package pad\n\nconst Bytes = 2\n")
	check := []string{"check", "f", "--base-ref", "main", "--size-only"}
	u.contains(u.run(1, append(check, "-p", "./bench", "-o", "r.txt")...), "1 regressed")
	u.contains(u.read("r.txt"), `"dirty":true`)

	u.must(os.Rename(u.path("bench"), u.path("moved")))
	u.contains(u.run(1, append(check, "-p", "./moved")...), "1 regressed")

	// A copy elsewhere stands for the published library.
	published := t.TempDir()
	u.shell(0, "cp go.mod pad.go "+published)
	u.write("moved/go.mod", strings.Replace(u.read("moved/go.mod"), "=> ..", "=> "+published, 1))
	u.refused("links another copy of it", append(check, "-p", "./moved")...)
}

func TestCodeIncludedFromOutsideIsBuiltAgain(t *testing.T) {
	slow(t, "builds Go plugins")
	u := newUser(t)
	testenv.Program(t, "cc")
	u.write("f", prose)
	u.run(0, "new", "bench")
	u.write("src/pad.c", "static int padding(void) { return 1; }")
	u.usesLibrary("bench/main.go", "// #include \"../src/pad.c\"\nimport \"C\"", "C.padding()")
	u.commit()
	u.run(0, "run", "f", "-p", "./bench", "--size-only")
	u.write("src/pad.c", "static int padding(void) { return 2; }")
	u.contains(u.run(1, "check", "f", "--base-ref", "main", "-p", "./bench", "--size-only"), "11,801 to 11,802")
}

func TestShardsBuiltInTwoFoldersMerge(t *testing.T) {
	slow(t, "builds Go plugins")
	u := newUser(t)
	u.write("a", prose)
	u.write("b", prose+"!")
	for _, part := range []string{"1", "2"} {
		u.run(0, "new", part+"/mine")
		u.run(0, "run", "a", "b", "-p", "./"+part+"/mine", "--size-only", "--shard", part+"/2", "-o", part+".txt")
	}
	u.contains(u.run(0, "merge", "1.txt", "2.txt", "-o", "all.txt"), "2 files")
}

func TestEstimatorThatSkipsEverythingIsNotVerified(t *testing.T) {
	slow(t, "builds a plugin")
	u := newUser(t)
	aloof := filepath.Join(testenv.Root(), "cmd", "entrobench", "testdata", "aloof")
	u.refused("nothing was verified", "verify", aloof)
	u.contains(u.run(0, "verify", "density", "--only", "tiny"), "ok    tiny")
}

func TestCoderIsTimedOnceForAllKindsOfSymbol(t *testing.T) {
	u := newUser(t)
	u.write("f", "été "+prose)
	u.write("g", "\xff")
	cells := u.cells("run", "f", "-p", "copy", "--symbols", "byte,char", "--samples", "1")
	if *cells[0].Encode != *cells[1].Encode || !cells[0].Warm || !cells[1].Warm || cells[0].Symbols != cells[1].Symbols+2 {
		t.Errorf("%+v", cells)
	}
	if cells = u.cells("run", "g", "-p", "copy", "--symbols", "char,byte", "--samples", "1"); cells[0].Status != "skipped" || cells[1].Encode == nil {
		t.Errorf("%+v", cells)
	}
}

func TestStoppedHostTimesNothingOut(t *testing.T) {
	slow(t, "waits for seconds")
	u := newUser(t)
	u.write("f", prose)
	// The tool ends only after the host goes on, as when a whole job was suspended.
	u.write("wait.sh", "touch started; while [ ! -e resumed ]; do sleep 0.01; done; cat")
	cmd := u.command(binary, "run", "f", "-p", "exec:encode=sh wait.sh,decode=cat", "--size-only", "--timeout", "4s")
	u.must(cmd.Start())
	u.await("the tool", func() bool { _, err := os.Stat(u.path("started")); return err == nil })
	u.must(cmd.Process.Signal(syscall.SIGSTOP))
	time.Sleep(4500 * time.Millisecond)
	u.must(cmd.Process.Signal(syscall.SIGCONT))
	time.Sleep(50 * time.Millisecond)
	u.write("resumed", "")
	u.must(cmd.Wait())
}

func TestParallelWorkFitsTheCgroup(t *testing.T) {
	u := newUser(t)
	testenv.Need(t, "root, for a mount namespace", u.command("unshare", "--mount", "true").Run())
	u.write("a", noise(1e5))
	u.write("b", noise(1e5+1))
	u.write("alone.sh", "mkdir busy || exit 1; sleep 0.3; rmdir busy; cat")
	// Files in a private mount stand for a limit of 2 MB, in either version of cgroups.
	u.write("limit.sh", `mount -t tmpfs none /sys/fs/cgroup
for dir in $(sed -n 's/^[0-9]*:\(memory\)\{0,1\}://p' /proc/self/cgroup) /; do
	mkdir -p /sys/fs/cgroup$dir /sys/fs/cgroup/memory$dir
	echo 2000000 | tee /sys/fs/cgroup$dir/memory.max >/sys/fs/cgroup/memory$dir/memory.limit_in_bytes
done
exec "$@"`)
	u.exec(0, "unshare", "--mount", "sh", "-e", "limit.sh", binary, "run", "a", "b", "-p", "exec:encode=sh alone.sh,decode=cat", "--size-only")
}

func TestCommittedExecutableNeedsABuildCommand(t *testing.T) {
	slow(t, "commits an executable")
	u := newUser(t)
	u.write("f", prose)
	u.exec(0, "cp", faulty, "coder")
	u.git("init")
	u.commit()
	u.refused("--build", "check", "f", "-p", "./coder", "--base-ref", "HEAD", "--size-only")
}
