package main

import (
	"encoding/xml"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/entrobench/entrobench/harness/testenv"
)

// regressed returns the metrics that a failing check found to have regressed.
func (u *user) regressed(args ...string) (metrics []string) {
	u.Helper()
	var doc struct {
		Passed   bool
		Findings []struct {
			Metrics []struct{ Metric, Verdict string }
		}
	}
	u.json(&doc, exitFailed, append([]string{"check", "--budget", "300ms"}, args...)...)
	if doc.Passed {
		u.Error("it says that it passed")
	}
	for _, m := range doc.Findings[0].Metrics {
		if m.Verdict == "regressed" {
			metrics = append(metrics, m.Metric)
		}
	}
	return metrics
}

// These changes are so gross that no load can hide them. Rates of error are for cmd/calibrate.
func TestCheckNamesWhatRegressed(t *testing.T) {
	// Where time is not the point, wide thresholds keep noise from prolonging the check.
	for _, c := range []struct{ params, threshold, want string }{
		{"extra=5", "3%", "encode best time"},
		{"pad=1", "1000%", "size"},
		{"garbage=2MB", "1000000%", "encode allocated"},
	} {
		t.Run(c.params, func(t *testing.T) {
			if c.params != "extra=5" {
				slow(t, "takes a dozen pairs of samples")
			}
			u := newUser(t)
			u.write("f", prose)
			got := u.regressed("f", "--base", planted, "--head", planted+":"+c.params,
				"--max-time", "1m", "--encode-threshold", c.threshold, "--decode-threshold", "1000%")
			if !slices.Contains(got, c.want) {
				t.Errorf("regressed: %q", got)
			}
		})
	}
}

func TestCheckGatesPeakMemory(t *testing.T) {
	slow(t, "takes a dozen pairs of samples")
	u := newUser(t)
	u.write("f", "bad"+prose)
	u.write("s.yaml", "threshold: 1000000%\nallocs-threshold: 1000000%")
	if got := u.regressed("f", "-c", "s.yaml", "--base", faulty, "--head", faulty+":mode=hold"); !slices.Equal(got, []string{"encode peak memory"}) {
		t.Errorf("regressed: %q", got)
	}
}

func TestSpeedUpPassesAndIsShownInEveryFormat(t *testing.T) {
	slow(t, "takes a dozen pairs of samples")
	u := newUser(t)
	u.write("f", prose)
	table := u.run(0, "check", "f", "--base", planted+":extra=5", "--head", planted, "--budget", "300ms", "--decode-threshold", "100%", "-o", "r.txt",
		"--export", "junit=j.xml", "--export", "markdown=m.md", "--export", "bench-base=base.txt", "--export", "bench-head=head.txt")
	u.contains(table, "improved", "interval")
	u.contains(u.read("m.md"), "| improved | planted | f | encode ")
	var junit struct {
		Suite struct {
			Tests    int `xml:"tests,attr"`
			Failures int `xml:"failures,attr"`
		} `xml:"testsuite"`
	}
	if u.must(xml.Unmarshal([]byte(u.read("j.xml")), &junit)); junit.Suite.Tests != 1 || junit.Suite.Failures != 0 {
		t.Errorf("%+v", junit)
	}
	if again := u.run(0, "report", "r.txt"); again != table {
		t.Errorf("check showed\n%s\nand report\n%s", table, again)
	}
	paired, _ := u.exec(0, testenv.Program(t, "benchstat"), "base.txt", "head.txt")
	u.contains(paired, "vs base", "(p=0.0")
}

func TestCheckThatCouldNotFailIsRefused(t *testing.T) {
	slow(t, "makes many runs")
	u := newUser(t)
	u.write("f", "bad"+prose)
	u.refused("pairs of samples, and it takes", "check", "f", "--base", planted, "--head", planted+":every=2", "--max-time", "1ms")
	u.refused("nothing was compared", "check", "f", "--base", faulty+":mode=skip", "--head", faulty+":mode=skip")
	u.refused("nothing was compared", "check", "f", "--base", "entropy", "--head", "entropy")
	u.refused("a percentage such as 3%", "check", "f", "--base", "copy", "--head", "copy", "--threshold", "0.03")
	u.contains(u.run(1, "check", "f", "--base", "copy", "--head", faulty+":mode=panic"), "FAIL", "out of cheese")
}

func TestBaseThatFailsIsUndecided(t *testing.T) {
	u := newUser(t)
	u.write("a", prose)
	u.write("b", "bad input")
	u.contains(u.run(1, "check", "a", "b", "--base", faulty+":mode=error", "--head", faulty, "--size-only", "--strict"), "base failed", "no can do")
}

func TestUndecidedFailsOnlyWhenStrict(t *testing.T) {
	slow(t, "takes a dozen pairs of samples")
	u := newUser(t)
	u.write("f", prose)
	// Equal code cannot be shown to be no slower at all, in either direction.
	args := []string{"check", "f", "--base", planted, "--head", planted + ":every=2", "--budget", "100ms", "--encode-threshold", "0", "--decode-threshold", "100%"}
	undecided := func(code int, args ...string) string {
		for range 3 {
			cmd := u.command(binary, args...)
			out, err := cmd.Output()
			table := string(out)
			if strings.Contains(table, "1 regressed") || strings.Contains(table, "1 improved") {
				continue // a false alarm, which one check in 500 may give
			}
			if cmd.ProcessState.ExitCode() != code {
				t.Errorf("%q: %v, want exit code %d\n%s", args, err, code, table)
			}
			return table
		}
		t.Fatal("equal code was told apart three times")
		return ""
	}
	u.contains(undecided(exitFailed, append(args, "--strict")...), "FAIL", "undecided")
	u.contains(undecided(0, args...), "UNDECIDED", "at most +")
}

func TestSameCodePassesUntimed(t *testing.T) {
	u := newUser(t)
	u.write("f", prose)
	u.contains(u.run(0, "check", "f", "--base", "s2", "--head", "s2", "--strict", "-o", "r.txt"), "PASS", "very same code")
	if strings.Contains(u.read("r.txt"), "BenchmarkEncode") {
		t.Error("it was timed")
	}
}

func TestChangedFormatIsReportedAndCanFail(t *testing.T) {
	u := newUser(t)
	u.write("f", prose)
	check := func(code int, base, head string, more ...string) string {
		return u.run(code, append([]string{"check", "f", "--size-only", "--size-threshold=1000%", "--base", base, "--head", head}, more...)...)
	}
	u.contains(check(0, planted, planted+":pad=1"), "1 changed", "the head cannot decode the base's stream")
	u.contains(check(1, planted, planted+":pad=1", "--compatible"), "1 regressed", "incompatible")
	check(0, "go-zstd:level=1", "go-zstd:level=4", "--compatible")
	check(1, "go-zstd", "s2", "--compatible")
	if table := check(0, "go-zstd", "s2"); strings.Contains(table, "format") {
		t.Errorf("two coders were expected to share a format:\n%s", table)
	}
}

func TestRulesByPluginAndFile(t *testing.T) {
	u := newUser(t)
	u.write("data/small.json", prose[:100])
	u.write("data/large", prose)
	check := func(code int, suite string) string {
		u.write("s.yaml", "size-only: true\n"+suite)
		return u.run(code, "check", "data", "-c", "s.yaml", "--base", planted, "--head", planted+":pad=1")
	}
	u.contains(check(1, "size-by: total"), "1 total regressed; 2 changed")
	check(0, "size-by: total\nsize-threshold: 5%")
	u.contains(check(1, "size-threshold: 5%\nrules: [{file: '*.json', size-threshold: 0}, {plugin: planted, size-by: total}]"), "1 regressed")
	check(0, "rules: [{plugin: planted, size-threshold: 5%}]")
	check(1, "rules: [{plugin: other, size-threshold: 5%}]")
	check(exitTrouble, "rules: [{plugin: planted, size-threshold: 5}]")
	check(exitTrouble, "rules: [{plugin: planted, size-treshold: 5%}]")
}

func TestBaseline(t *testing.T) {
	slow(t, "makes many runs")
	u := newUser(t)
	u.write("a", prose)
	u.write("b", "bad"+prose)
	check := func(code int, args ...string) string {
		return u.run(code, append([]string{"check", "--baseline", "sizes.txt"}, args...)...)
	}
	plain, padded := "-p="+planted+":as=x", "-p="+planted+":as=x,pad=1"
	u.refused("--update creates it", "check", "--baseline", "sizes.txt", "a", plain)
	check(0, "a", "b", plain, "--update")
	first := u.read("sizes.txt")
	u.contains(check(0, "a", "b", plain+",extra=10"), "2 unchanged")
	u.contains(check(1, "a", "b", padded), "2 regressed")
	check(0, "a", "b", padded, "--size-threshold", "5%")
	u.contains(check(1, "a", plain), "lost")
	check(1, "a", "b", "-p", faulty+":mode=error,as=x", "--update")
	if check(0, "a", "b", plain, "--update"); u.read("sizes.txt") != first {
		t.Error("the baseline was rewritten")
	}
	u.contains(check(0, "a", "b", padded, "--update"), "ACCEPTED")
	check(0, "a", "b", padded)
	u.write("a", strings.ToUpper(prose))
	u.contains(check(1, "a", "b", padded), "data changed")
	u.refused("not an entrobench results file", "check", "--baseline", "a", "b", plain, "--update")
}

const paddedCoder = `package main

import "github.com/entrobench/entrobench/sdk"

type codec struct{}

func (codec) Encode(dst, src []byte) ([]byte, error) { return append(append(dst, make([]byte, %[1]d)...), src...), nil }
func (codec) Decode(dst, src []byte) ([]byte, error) { return append(dst, src[%[1]d:]...), nil }

func main() { sdk.Serve(sdk.Encoder{Name: "%[2]s", New: func(sdk.Params) (sdk.Codec, error) { return codec{}, nil }}) }
`

func (u *user) git(args ...string) string {
	u.Helper()
	out, _ := u.exec(0, testenv.Program(u, "git"), append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	return out
}

// linkOneLayout puts a go on the PATH that links each plugin in one random layout, and copies
// that when it is asked for more. A check asks for dozens, and each takes over a second.
func (u *user) linkOneLayout() {
	const script = `#!/bin/sh -e
PATH=${PATH#*:}
case "$*" in
*-randlayout=*) ;;
*) exec go "$@" ;;
esac
for arg; do
	if [ "$previous" = -o ]; then output=$arg; fi
	previous=$arg
done
kept=$0.$(pwd | cksum | tr ' ' -)
if [ -e "$kept" ]; then exec cp "$kept" "$output"; fi
go "$@"
cp "$output" "$kept"
`
	dir := u.TempDir()
	u.must(os.WriteFile(dir+"/go", []byte(script), 0o755))
	u.env = append(u.env, "PATH="+dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func TestBaseRef(t *testing.T) {
	slow(t, "builds Go plugins")
	u := newUser(t)
	u.linkOneLayout()
	top := u.dir
	// The SDK lies outside the repository, at a relative path.
	u.must(os.Symlink(testenv.Root(), u.path("entrobench")))
	mod, sum := u.read("entrobench/go.mod"), u.read("entrobench/go.sum")
	u.write("repo/go.sum", sum)
	u.write("repo/go.mod", strings.Replace(mod, "module ", "module coders\nreplace github.com/entrobench/entrobench => ../entrobench\nrequire ", 1))
	u.dir = u.path("repo")
	u.write("go.mod", strings.Replace(u.read("go.mod"), "require github.com/entrobench/entrobench", "require github.com/entrobench/entrobench v0.0.0", 1))
	u.write("f", prose)
	u.write("old/main.go", fmt.Sprintf(paddedCoder, 1, "old"))
	u.git("init", "-b", "main")
	u.git("add", ".")
	u.git("commit", "-m", "first")
	u.git("checkout", "-b", "change")
	u.write("old/main.go", fmt.Sprintf(paddedCoder, 2, "old"))
	u.write("young/main.go", fmt.Sprintf(paddedCoder, 0, "young"))
	before := u.git("status", "--porcelain", "--ignored") + u.git("worktree", "list")

	table := u.run(1, "check", "f", "--base-ref", "main", "-p", "./old", "-p", "./young", "--budget", "100ms", "--threshold", "1000%")
	u.contains(table, "1 regressed, 1 new", "11,801 to 11,802", "encode time")
	if after := u.git("status", "--porcelain", "--ignored") + u.git("worktree", "list"); after != before {
		t.Errorf("the checkout was\n%s\nand is\n%s", before, after)
	}
	u.refused("needs a plugin that is built from the repository", "check", "f", "--base-ref", "main", "-p", "go-zstd")

	u.git("commit", "-am", "second")
	u.git("clone", "--depth=1", "file://"+u.dir, "../shallow")
	u.dir = top + "/shallow"
	args := []string{"check", "f", "--base-ref", "main", "-p", "./old", "--size-only"}
	_, advice := u.exec(exitTrouble, binary, args...)
	_, fetch, _ := strings.Cut(advice, "run: git ")
	u.git(strings.Fields(fetch)...)
	u.contains(u.run(1, args...), "1 regressed")
}
