//go:build unix

package main

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	psutil "github.com/shirou/gopsutil/v4/process"
)

func TestFaultCostsOnlyItsOwnCell(t *testing.T) {
	for mode, cause := range map[string]string{
		"panic":    "panic: out of cheese (at main.go:",
		"exit":     "exited with status 7, last printing:",
		"error":    "no can do",
		"kill":     "was killed",
		"hang":     "timed out after 3s",
		"flood":    "flooded its output",
		"wrong":    "other bytes than the input, first at offset 8",
		"remember": "a fresh process decoded 0 bytes",
		"scribble": "changed its input",
		"stale":    "when its instance was reused",
	} {
		t.Run(mode, func(t *testing.T) {
			if !slices.Contains([]string{"panic", "kill", "hang", "flood"}, mode) {
				slow(t, "starts dozens of processes")
			}
			u := newUser(t)
			u.write("1", prose)
			u.write("2", "bad input")
			u.write("3", prose+".")
			_, log := u.exec(exitFailed, binary, "run", "1", "2", "3", "-p", faulty+":mode="+mode, "-p", "copy", "--timeout", "3s", "--samples", "1", "-o", "r.txt")
			u.contains(log, "faulty:mode="+mode+" failed on 2: ", cause)
			cells := u.cells("report", "r.txt")
			for _, c := range cells {
				if atFault := c.Plugin != "copy" && c.File == "2"; atFault != (c.Status == "failed") || atFault != (c.Encode == nil) {
					t.Errorf("%+v", c)
				}
			}
			if len(cells) != 6 {
				t.Errorf("%d cells", len(cells))
			}
			u.contains(u.run(0, "report", "r.txt"), "2/3 files", "does not rank")
		})
	}
}

func TestMemoryLimitEndsOnlyThatCell(t *testing.T) {
	slow(t, "waits for seconds")
	measuresTheProgram(t)
	u := newUser(t)
	u.write("f", "bad input")
	u.run(exitFailed, "run", "f", "-p", faulty+":mode=hold", "-p", "copy", "--memory-limit", "54MiB", "--time", "2s", "--samples", "1", "-o", "r.txt")
	if cells := u.cells("report", "r.txt"); !strings.Contains(cells[0].Error, "memory limit of 54 MiB") || cells[1].Status != "ok" {
		t.Errorf("%+v", cells)
	}
}

func TestSkipsAndChatterAreNoFaults(t *testing.T) {
	u := newUser(t)
	u.write("f", "bad input")
	cells := u.cells("run", "f", "-p", faulty+":mode=[skip;chatty]")
	if cells[0].Status != "skipped" || cells[0].Error != "not my kind" || cells[1].Status != "ok" {
		t.Errorf("%+v", cells)
	}
	u.write("big", strings.Repeat("x", 20e6+1))
	u.contains(u.cells("run", "big", "-p", faulty)[0].Error, "over the plugin's limit of 20,000,000 bytes")
}

func (u *user) await(what string, done func() bool) {
	u.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			u.Fatal("gave up waiting for " + what)
		}
	}
}

func alive(pid string) bool {
	id, _ := strconv.Atoi(pid)
	state, err := (&psutil.Process{Pid: int32(id)}).Status()
	return err == nil && state[0] != psutil.Zombie
}

func TestNothingIsLeftBehind(t *testing.T) {
	for name, signal := range map[string]os.Signal{"timeout": nil, "ctrl-c": os.Interrupt, "sigkill": syscall.SIGKILL} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			// Too long for a socket's path.
			temp := u.path(strings.Repeat("t", 120))
			u.must(os.Mkdir(temp, 0o755))
			u.env = append(u.env, "TMPDIR="+temp)
			u.write("f", "bad input")
			timeout := "1h"
			if signal == nil {
				timeout = "2s"
			}
			cmd := u.command(binary, "run", "f", "-p", "copy", "-p", faulty+":mode=hang,pids="+u.path("pids"), "--size-only", "--timeout", timeout, "-o", "r.txt")
			u.must(cmd.Start())
			u.await("the hang", func() bool { _, err := os.Stat(u.path("pids")); return err == nil })
			u.await("a cell", func() bool { return strings.Contains(u.read("r.txt"), "# cell") })
			if signal != nil {
				u.must(cmd.Process.Signal(signal))
			}
			if cmd.Wait() == nil {
				t.Error("exit code 0")
			}
			for pid := range strings.FieldsSeq(u.read("pids")) {
				u.await("process "+pid+" to end", func() bool { return !alive(pid) })
			}
			u.await("temporary files to go", func() bool { left, _ := os.ReadDir(temp); return len(left) == 0 })
			if c := u.cells("report", "r.txt")[0]; c.Plugin != "copy" || c.EncodedBytes != 9 {
				t.Errorf("the finished cell is now %+v", c)
			}
		})
	}
}
