//go:build linux && amd64

package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/entrobench/entrobench/harness/testenv"
)

func newCounter(t *testing.T) *user {
	t.Helper()
	slow(t, "runs valgrind")
	testenv.Program(t, "valgrind")
	u := newUser(t)
	u.write("f", prose)
	u.env = append(u.env, "ENTROBENCH_COUNTER=valgrind", "ENTROBENCH_SIZE_ONLY=1")
	return u
}

func TestInstructionsOfGoAgainstABaseline(t *testing.T) {
	u := newCounter(t)
	check := func(code int, params string, more ...string) string {
		return u.run(code, append([]string{"check", "f", "-p", planted + ":as=x" + params, "--instructions", "--baseline", "counts.txt"}, more...)...)
	}
	check(0, "", "--update")
	stored := u.read("counts.txt")
	u.contains(check(0, ",every=2", "--format", "csv"), "unchanged,x,f,encode instructions")
	u.contains(check(1, ",steps=1000"), "regressed  x       f     encode instructions")
	u.refused("add --instructions", "check", "f", "-p", planted+":as=x", "--baseline", "counts.txt", "--update")

	u.write("counts.txt", strings.Replace(stored, `"method":"valgrind-`, `"method":"valgrind-0`, 1))
	u.contains(check(exitTrouble, ",steps=1000"), "VOID", "counts do not compare")
}

// busyPadding is a padLibrary that takes so many steps.
const busyPadding = `__attribute__((noinline)) void churn(void) { for (volatile int i = 0; i < %d; i++) {} }
int padding(void) { churn(); return 1; }
`

func TestProfileNamesTheCFunctionThatGrew(t *testing.T) {
	u := newCounter(t)
	u.addAdapter()
	u.releaseC("v1", fmt.Sprintf(busyPadding, 100_000))
	u.write("src/pad.c", fmt.Sprintf(busyPadding, 100_200))
	var doc struct {
		Functions []struct{ Function, Direction string }
		Cells     []struct {
			Instructions float64 `json:"encode_instructions"`
		}
	}
	u.json(&doc, exitFailed, "check", "f", "--base-ref", "v1", "-p", "./bench/libpad.so", "--build", "make -C bench",
		"--instructions", "--instructions-threshold", "0.1%", "--profile", "profiles")
	if len(doc.Functions) != 1 || doc.Functions[0].Function != "churn" || doc.Functions[0].Direction != "encode" {
		t.Errorf("%+v", doc.Functions)
	}
	if growth := doc.Cells[1].Instructions/doc.Cells[0].Instructions - 1; growth < 0.0019 || growth > 0.0021 {
		t.Errorf("0.2%% more steps took %.3f%% more instructions", 100*growth)
	}
	u.contains(u.shell(0, "callgrind_annotate profiles/*.encode.head.callgrind"), "churn")
}

func TestToolIsNeverPassedAsCounted(t *testing.T) {
	u := newCounter(t)
	const cat = "exec:encode=cat,decode=cat"
	u.contains(u.run(exitTrouble, "check", "f", "--base", cat, "--head", cat, "--instructions"), "VOID", "were not counted")
}

func TestBisectFindsTheCommit(t *testing.T) {
	u := newCounter(t)
	u.addAdapter()
	for i, steps := range []int{1000, 1000, 2000, 2000} {
		u.releaseC(fmt.Sprintf("v1.%d.0", i), fmt.Sprintf(busyPadding+"// %d", steps, i))
	}
	_, recipe, _ := strings.Cut(u.shell(0, "cat "+testenv.Root()+"/docs/ci.md"), "```sh\n")
	recipe, _, _ = strings.Cut(recipe, "```")
	u.env = append(u.env, "DATA=f", "ENTROBENCH_BUILD=make -C bench")
	found := u.shell(0, strings.ReplaceAll(recipe, "./mycoder", "./bench/libpad.so"))
	u.contains(found, strings.TrimSpace(u.git("rev-parse", "v1.2.0"))+" is the first bad commit")
}
