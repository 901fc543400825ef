//go:build linux

package main

// These tests check repositories as maintainers keep them.

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/testenv"
)

var againstV1 = []string{"check", "f", "--base-ref", "v1", "--size-only"}

// release commits a Go library that pads by so many bytes, and tags it.
func (u *user) release(tag string, padding int) {
	u.write("f", prose)
	if _, err := os.Stat(u.path("go.mod")); err != nil {
		u.write("go.mod", "module lib.example/pad\n\ngo 1.20\n")
	}
	u.write("pad.go", fmt.Sprintf("package pad\n\nconst Bytes = %d\n", padding))
	u.commit()
	u.git("tag", tag)
}

// addPlugin gives that library a plugin in a module of its own.
func (u *user) addPlugin() {
	u.run(0, "new", "bench")
	u.usesLibrary("bench/main.go", `import "lib.example/pad"`, "pad.Bytes")
	u.must(os.Remove(u.path("bench/main_test.go")))
}

func (u *user) findsGrowth(parts ...string) {
	u.Helper()
	u.contains(u.run(1, append(againstV1, "-p", "./bench")...), append(parts, "11,801 to 11,802")...)
}

func TestPluginThatIsNewerThanTheBase(t *testing.T) {
	slow(t, "builds Go plugins")
	u := newUser(t)
	u.release("v1", 1)
	u.release("v2", 2)
	u.addPlugin()
	if mod := u.read("bench/go.mod"); strings.Contains(mod, "=> /") {
		t.Errorf("no other machine can build this:\n%s", mod)
	}
	u.commit()
	u.contains(u.run(0, "check", "f", "--base-ref", "v2", "-p", "./bench"), "PASS", "1 new", "very same code")
	u.findsGrowth("newer than the base", "the format of bench changed")

	// It may as well be a package of the library's own module.
	u.shell(0, `sed -e 's,^module .*,module lib.example/pad,' -e '/lib.example.pad v0/d' -e '/^replace lib/d' -e 's,=> \./,&bench/,' \
		bench/go.mod >go.mod; mv bench/go.sum .; rm bench/go.mod`)
	u.findsGrowth("newer than the base")

	u.write("more.go", "package pad\n\nconst More = 1\n")
	u.usesLibrary("bench/main.go", `import "lib.example/pad"`, "pad.More")
	u.refused("undefined: pad.More", append(againstV1, "-p", "./bench")...)
}

func TestOrdinaryGoRepositories(t *testing.T) {
	slow(t, "builds Go plugins")
	u := newUser(t)
	u.release("v0", 1)
	u.addPlugin()
	u.shell(0, "cd bench && go mod vendor")
	u.release("v1", 1)
	u.write("pad.go", "package pad\n\nconst Bytes = 2\n")
	u.refused("refresh any vendor folder", append(againstV1, "-p", "./bench")...)
	u.shell(0, "cd bench && go mod vendor")
	u.findsGrowth()

	// The workspace is named by a variable, and the temporary folder lies behind a link.
	link := t.TempDir() + "/link"
	u.must(os.Symlink(t.TempDir(), link))
	u.shell(0, "rm -r bench/vendor; go work init . bench; mv go.work dev.work")
	plain := u.env
	u.env = append(u.env, "GOWORK="+u.path("dev.work"), "TMPDIR="+link, "GOFLAGS=")
	u.findsGrowth()

	// A hook in a linked worktree inherits GIT_DIR.
	u.env = plain
	u.shell(0, "rm dev.work*")
	u.commit()
	u.write(".git/hooks/pre-commit", "#!/bin/sh\n"+binary+" "+strings.Join(againstV1, " ")+" -p ./bench")
	u.must(os.Chmod(u.path(".git/hooks/pre-commit"), 0o755))
	linked := t.TempDir() + "/linked"
	u.git("worktree", "add", linked)
	u.dir = linked
	u.contains(u.shell(1, "git -c user.name=a -c user.email=a@example.com commit --allow-empty -m a 2>&1"), "11,801 to 11,802")
}

const (
	padLibrary = "/* A library, with enough of its text unchanged for git to see that it has moved. */\nint padding(void) { return %d; }\n"
	padAdapter = `#include <stdint.h>
#include <string.h>
int padding(void);
int64_t entrobench_encode(void *state, const uint8_t *src, size_t n, uint8_t *dst, size_t cap) {
	memcpy(dst, src, n);
	memset(dst + n, 0, padding());
	return n + padding();
}
int64_t entrobench_decode(void *state, const uint8_t *src, size_t n, uint8_t *dst, size_t cap) {
	memcpy(dst, src, cap);
	return cap;
}
`
	padMakefile = "libpad.so: adapter.c %[1]s\n\t$(CC) -g -O1 -shared -fPIC -o $@ adapter.c %[1]s\n"
)

// releaseC commits a version of a C library, and tags it.
func (u *user) releaseC(tag, source string) {
	testenv.Program(u, "make")
	u.write("f", prose)
	u.write("src/pad.c", source)
	u.commit()
	u.git("tag", tag)
}

func (u *user) addAdapter() {
	u.write("bench/adapter.c", padAdapter)
	u.write("bench/Makefile", fmt.Sprintf(padMakefile, "../src/pad.c"))
}

func TestLibraryPluginThatIsNewerThanTheBase(t *testing.T) {
	slow(t, "builds C")
	u := newUser(t)
	u.write("Makefile", "src/pad.o: src/pad.c\n")
	u.releaseC("v1", fmt.Sprintf(padLibrary, 1))
	u.releaseC("v2", fmt.Sprintf(padLibrary, 2))
	u.addAdapter()
	inFolder := []string{"-p", "./bench/libpad.so", "--build", "make -C bench"}
	u.contains(u.run(1, append(againstV1, inFolder...)...), "1 regressed", "newer than the base")
	// The two builds differ in their debug data alone.
	u.contains(u.run(0, append([]string{"check", "f", "--base-ref", "v2"}, inFolder...)...), "PASS", "very same code")

	// The library has moved too, and its old code must still be the base.
	u.shell(0, "mv bench/adapter.c .; rm -r bench; git mv src lib")
	u.write("Makefile", fmt.Sprintf(padMakefile, "lib/pad.c"))
	u.contains(u.run(1, append(againstV1, "-p", "./libpad.so", "--build", "make")...), "1 regressed", "today's adapter.c, Makefile")
}

func TestNewPluginLeavesTheBaseOfAnOldOneAlone(t *testing.T) {
	slow(t, "builds C")
	u := newUser(t)
	rule := func(name, padding string) string {
		return fmt.Sprintf("lib%s.so: Makefile\n\t$(CC) -DPAD=%s -shared -fPIC -o $@ adapter.c src/pad.c\n", name, padding)
	}
	u.write("adapter.c", padAdapter)
	u.write("Makefile", rule("a", "1"))
	u.releaseC("v1", "int padding(void) { return PAD; }")
	u.write("Makefile", "all: liba.so libb.so\n"+rule("a", "2")+rule("b", "2"))
	u.contains(u.run(1, append(againstV1, "-p", "./libb.so", "-p", "./liba.so", "--build", "make")...), "1 regressed, 1 new")
}

func TestAbsolutePathsInABuildLeadIntoEachSide(t *testing.T) {
	slow(t, "builds C")
	u := newUser(t)
	u.addAdapter()
	u.must(os.Symlink(u.path("src"), u.path("linked")))
	u.releaseC("v1", fmt.Sprintf(padLibrary, 1))
	u.write("src/pad.c", fmt.Sprintf(padLibrary, 2))
	for _, source := range []string{u.path("src/pad.c"), "linked/pad.c"} {
		u.run(1, append(againstV1, "-p", "./libpad.so", "--build", "cc -shared -fPIC -o libpad.so bench/adapter.c "+source)...)
	}
}

func TestSubmoduleBumpInAShallowClone(t *testing.T) {
	slow(t, "builds C")
	u := newUser(t)
	top := u.dir
	u.env = append(u.env, "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=protocol.file.allow", "GIT_CONFIG_VALUE_0=always")
	enter := func(name string) {
		u.dir = top + "/" + name
		u.must(os.MkdirAll(u.dir, 0o755))
	}
	enter("library")
	u.releaseC("v1", fmt.Sprintf(padLibrary, 1))
	u.releaseC("v2", fmt.Sprintf(padLibrary, 2))
	enter("project")
	u.write("adapter.c", padAdapter)
	u.write("Makefile", fmt.Sprintf(padMakefile, "lib/src/pad.c"))
	u.git("init")
	u.git("submodule", "add", "file://"+top+"/library", "lib")
	for _, tag := range []string{"v1", "v2"} {
		u.git("-C", "lib", "checkout", tag)
		u.commit()
	}
	u.git("clone", "--depth=2", "--recurse-submodules", "--shallow-submodules", "file://"+u.dir, "../clone")
	enter("clone")
	u.contains(u.run(1, "check", "lib/f", "--base-ref", "HEAD^", "--size-only", "-p", "./libpad.so", "--build", "make"), "1 regressed")
}

func TestTradeOffIsAcceptedOnce(t *testing.T) {
	slow(t, "builds C")
	u := newUser(t)
	u.addAdapter()
	u.releaseC("v1", fmt.Sprintf(padLibrary, 1))
	check := func(code int, ref string) string {
		return u.run(code, "check", "f", "--base-ref", ref, "--size-only", "-p", "./bench/libpad.so", "--build", "make -C bench")
	}
	u.write("src/pad.c", fmt.Sprintf(padLibrary, 100))
	failure := check(1, "v1")
	u.contains(failure, "--base-ref "+strings.TrimSpace(u.git("rev-parse", "v1")), "with uncommitted changes")
	_, entry, _ := strings.Cut(failure, configs.UsualAccept+"\n")
	u.write(configs.UsualAccept, strings.Replace(entry, "WHY", "a checksum", 1))
	u.contains(check(0, "v1"), "1 accepted", "a checksum")

	u.write("src/pad.c", fmt.Sprintf(padLibrary, 200))
	check(1, "v1")
	u.releaseC("v2", fmt.Sprintf(padLibrary, 100))
	u.write("src/pad.c", fmt.Sprintf(padLibrary, 101))
	check(1, "v2")
	u.write(configs.UsualAccept, strings.Replace(entry, "WHY", "A checksum.", 1))
	check(1, "v2")
	u.write(configs.UsualAccept, u.read(configs.UsualAccept)+"      - {plugin: pad, metric: size, up-to: 1%, reason: a flag}\n")
	check(0, "v2")

	u.write(configs.UsualAccept, "accept: [{metric: sise, up-to: 1%, reason: a typo}]")
	u.refused(`did you mean "size"`, "check", "f", "--base-ref", "v2", "-p", "./bench/libpad.so")
}
