//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/entrobench/entrobench/harness/testenv"
)

// sweep writes some files, and returns the arguments of a run on them.
func (u *user) sweep() []string {
	for i := range 5 {
		u.write(fmt.Sprint("data/", i), strings.Repeat(prose[:1000], 1+2*i)+noise(10*i))
	}
	return []string{"run", "data", "-p", "go-zstd:level=1..2", "-p", "huffman", "-p", "entropy"}
}

func sizes(cells []cell) (all []string) {
	for _, c := range cells {
		all = append(all, fmt.Sprint(c.Plugin, c.File, c.Status, c.EncodedBytes, *c.BitsPerSymbol, c.Encode != nil))
	}
	slices.Sort(all)
	return all
}

func (u *user) sameSizes(path string, want []string) {
	u.Helper()
	if got := sizes(u.cells("report", path)); !slices.Equal(got, want) {
		u.Errorf("%s has\n%q, want\n%q", path, got, want)
	}
}

func TestKilledRunsResume(t *testing.T) {
	slow(t, "kills and resumes 50 runs")
	u := newUser(t)
	u.sweep()
	// Cells end at three moments: the estimator's, and then each coder's.
	args := []string{"run", "data", "-p", "s2", "-p", "huffman", "-p", "entropy"}
	start := time.Now()
	want, took := sizes(u.cells(args...)), time.Since(start)
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 50 {
		path := fmt.Sprint(i, ".txt")
		resume := append(slices.Clone(args), "--resume", "-o", path)
		cmd := u.command(binary, resume...)
		u.must(cmd.Start())
		time.Sleep(time.Duration(r.Float64() * float64(took)))
		_ = cmd.Process.Signal([]os.Signal{os.Kill, os.Kill, os.Interrupt}[i%3]) // it may have finished
		_ = cmd.Wait()
		start = time.Now()
		if u.run(0, resume...); i%10 == 0 {
			took = max(took/2, time.Since(start)) // other tests change the pace
		}
		u.sameSizes(path, want)
	}
}

func TestResumeRedoesOnlyWhatItMust(t *testing.T) {
	slow(t, "makes many runs")
	u := newUser(t)
	args := append(u.sweep(), "--resume", "-o", "r.txt")
	done := func(want string, args ...string) {
		t.Helper()
		_, log := u.exec(0, binary, args...)
		u.contains(log, want+" cells are done")
	}
	want := sizes(u.cells(args...))
	whole := u.read("r.txt")
	done("20 of 20", args...)
	u.write("r.txt", whole[:len(whole)-20])
	done("19 of 20", args...)
	for _, end := range []int{0, 5, 100} {
		u.write("r.txt", whole[:end])
		u.run(0, args...)
		u.sameSizes("r.txt", want)
	}
	u.write("data/0", prose+"changed")
	done("16 of 20", args...)
	done("20 of 25", append(args, "-p", "copy:as=x")...)
	done("20 of 25", append(args, "-p", faulty+":as=x")...)

	before := u.read("r.txt")
	u.refused("would be lost: x on 0", args...)
	u.refused("--size-only", append(args, "--size-only")...)
	u.refused("not an entrobench results file", "run", "data", "--resume", "-o", "data/1")
	if u.read("r.txt") != before {
		t.Error("a refusal changed the file")
	}
}

func TestResumeKeepsResultsOfAMissingToolAndOutOfTheData(t *testing.T) {
	u := newUser(t)
	u.write("f", prose)
	args := []string{"run", ".", "-p", "exec:encode=cat,decode=cat", "--size-only", "--resume", "-o", "r.txt"}
	if u.run(0, args...); len(u.cells(args...)) != 1 {
		t.Error("the run measured its own files")
	}
	u.env = append(u.env, "PATH=")
	u.refused("has results, and cannot run here", args...)
}

func TestResumeAfterAFullDisk(t *testing.T) {
	u := newUser(t)
	for i := range 200 {
		u.write(fmt.Sprint("data/", i), prose[:i+1])
	}
	args := []string{"run", "data", "-p", "copy", "--size-only"}
	want := sizes(u.cells(args...))
	// A limit on the size of files fails a write partway, as a full disk does.
	limited := append([]string{"-c", `trap '' XFSZ; ulimit -f 40; exec "$0" "$@"`, binary}, append(args, "--resume", "-o", "r.txt")...)
	for range 2 {
		_, log := u.exec(exitTrouble, "sh", limited...)
		u.contains(log, "file too large")
	}
	if kept := len(u.cells("report", "r.txt")); kept == 0 || kept == 200 {
		t.Errorf("%d cells were kept", kept)
	}
	u.run(0, limited[3:]...)
	u.sameSizes("r.txt", want)
}

func TestTwoRunsCannotShareAFile(t *testing.T) {
	u := newUser(t)
	u.write("f", "bad input")
	args := []string{"run", "f", "-p", faulty + ":mode=hang", "-o", "r.txt"}
	first := u.command(binary, args...)
	u.must(first.Start())
	defer func() { _, _ = first.Process.Kill(), first.Wait() }()
	u.await("the first run", func() bool { _, err := os.Stat(u.path("r.txt")); return err == nil })
	u.refused("another run is writing", append(args, "--resume")...)
}

func TestFileThatChangesIsReported(t *testing.T) {
	u := newUser(t)
	u.write("f", prose)
	u.write("meddle.sh", "cat; echo more >>f")
	u.contains(u.run(1, "run", "f", "-p", "exec:encode=sh meddle.sh,decode=cat"), "the file changed during the run")
}

func TestShardsMerge(t *testing.T) {
	slow(t, "makes many runs")
	u := newUser(t)
	args := u.sweep()
	want := sizes(u.cells(args...))
	shard := func(part, path string, more ...string) []cell {
		return u.cells(slices.Concat(args, []string{"--shard", part, "-o", path}, more)...)
	}
	for k := range 4 {
		plugins := map[string]bool{}
		cells := shard(fmt.Sprint(k+1, "/4"), fmt.Sprint(k+1))
		for _, c := range cells {
			plugins[c.Plugin] = true
		}
		if len(cells) != 5 || len(plugins) != 4 {
			t.Errorf("shard %d is uneven: %+v", k+1, cells)
		}
	}
	u.run(0, "merge", "3", "1", "4", "2", "-o", "all")
	u.sameSizes("all", want)

	u.refused("missing shards: 4/4\nmissing cells: ", "merge", "1", "2", "3", "-o", "some")
	u.refused("shard 2/4 is doubled", "merge", "1", "2", "2", "-o", "some")
	shard("4/4", "other", "-p", "copy")
	u.refused("from different plans", "merge", "1", "other", "-o", "some")
	u.run(0, "merge", "1", "2", "3", "-o", "some", "--partial")
	u.run(0, append(args, "--resume", "-o", "some")...)
	u.sameSizes("some", want)

	u.write("data/0", strings.ToUpper(u.read("data/0")))
	shard("4/4", "changed")
	u.refused("data that differs between shards: 0", "merge", "1", "2", "3", "changed", "-o", "none")
	u.refused("is not K/N", append(args, "--shard", "0/4")...)
	if len(shard("30/30", "empty")) != 0 {
		t.Error("more shards than cells, and none is empty")
	}
}

func TestSubmitDryRun(t *testing.T) {
	u := newUser(t)
	script := u.run(0, "submit", "my $(data)", "-p", "go-zstd:level=[1;2]", "-o", "all.txt", "--shards", "3", "--sbatch=--partition=x", "--dry-run")
	u.contains(script, "#SBATCH --array=1-3", "--exclusive", "--requeue", "--resume", `'--plugins=go-zstd:level=[1;2]' -- 'my $(data)'`, "afterany", "--partition=x")
	if left, _ := os.ReadDir(u.dir); len(left) > 0 {
		t.Errorf("a dry run wrote %v", left)
	}
}

func TestSlurm(t *testing.T) {
	slow(t, "starts a cluster")
	u := newUser(t)
	for _, program := range []string{"slurmctld", "slurmd", "sbatch", "munged", "ip"} {
		testenv.Program(t, program)
	}
	isolated := []string{"--net", "--pid", "--fork", "--kill-child", "--mount-proc"}
	testenv.Need(t, "root, for namespaces", u.command("unshare", append(isolated, "true")...).Run())
	// One plugin waits while the file "stall" exists, so that the kill comes midway.
	u.write("stall.sh", `if [ -e stall ]; then echo "$SLURM_ARRAY_TASK_ID" >stalled; sleep 600; fi; cat`)
	args := slices.Concat(u.sweep()[1:], []string{"--size-only", "-p", "exec:encode=sh stall.sh,decode=cat"})
	want := sizes(u.cells(append([]string{"run"}, args...)...))
	out, _ := u.exec(0, "unshare", slices.Concat(isolated, []string{"bash", testenv.Root() + "/cmd/entrobench/testdata/slurm.sh", binary}, args)...)
	u.contains(out, "runs 4 shards", "resuming: ", "node1", "node2")
	u.sameSizes("all.txt", want)
}
