//go:build linux

package main

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/entrobench/entrobench/harness/testenv"
)

// library compiles C with the plugin's header.
func (u *user) library(name, code string, flags ...string) {
	u.Helper()
	u.write(name+".c", "#include <assert.h>\n#include <string.h>\n#include <entrobench.h>\n"+code)
	u.exec(0, testenv.Program(u, "cc"), append([]string{"-shared", "-fPIC", "-I", testenv.Root() + "/sdk/c", "-o", name, name + ".c"}, flags...)...)
}

// copier is a coder that copies, after these statements.
func copier(inEncode, inDecode string) string {
	const signature = "(void *state, const uint8_t *src, size_t n, uint8_t *dst, size_t cap)"
	const copyAll = "; if (n > cap) return -1; memcpy(dst, src, n); return n; }\n"
	return "int64_t entrobench_encode" + signature + " { " + inEncode + copyAll + "int64_t entrobench_decode" + signature + " { " + inDecode + copyAll
}

func TestTwoFunctionsMakeAPlugin(t *testing.T) {
	slow(t, "compiles C")
	u := newUser(t)
	u.write("f", prose)
	u.library("libmine.so", copier("if (state) return -1", "if (cap != n) return -1"))
	// The stored length takes two bytes.
	if c := u.cells("run", "f", "-p", "./libmine.so")[0]; c.Plugin != "mine" || c.EncodedBytes != c.Bytes+2 || c.Decode == nil {
		t.Errorf("%+v", c)
	}
	// TestDocsExamples verifies a library on all inputs.
	verify := []string{"verify", "mine", "--plugin-dirs", "."}
	u.contains(u.run(0, append(verify, "--input", "f")...), "ok    append")
	u.run(0, append(verify, "--only", "empty")...)
	u.contains(u.run(0, append(verify, "--only", "damaged")...), "ok    damaged")
}

func TestOptionalExports(t *testing.T) {
	u := newUser(t)
	u.write("f", prose)
	u.library("libmine.so", `
const char *entrobench_params(void) { return "copies=1 1..9 of the input\r\n\nmode=plain|refuse\n"; }
const char *entrobench_version(void) { return "7.7"; }
void *entrobench_open(const int64_t *values) { return values[1] ? NULL : (void *)values; }
size_t entrobench_bound(void *state, size_t n) { return n * *(int64_t *)state; }
int64_t entrobench_length(void *state, const uint8_t *src, size_t n) { return n / *(int64_t *)state; }`+
		copier("for (size_t i = 0; i < cap; i++) dst[i] = src[i % n]; return cap", "n = cap"))
	cells := u.cells("run", "f", "-p", "./libmine.so:copies=[1;9]", "--samples", "1")
	if cells[0].EncodedBytes != cells[0].Bytes || cells[1].EncodedBytes != 9*cells[0].Bytes || cells[1].Implementation != "libmine.so 7.7" {
		t.Errorf("%+v", cells)
	}
	if cells[1].EncodeAllocs != nil {
		t.Errorf("allocations in C are not counted, and yet it has %v", *cells[1].EncodeAllocs)
	}
	u.refused("entrobench_open returned NULL", "run", "f", "-p", "./libmine.so:mode=refuse")
	u.refused("out of range (1..9)", "run", "f", "-p", "./libmine.so:copies=10")
}

func TestLibraryThatCannotBeUsedIsNamed(t *testing.T) {
	u := newUser(t)
	u.library("half.so", strings.Replace(copier("", ""), "entrobench_decode", "entrobench_decoder", 1))
	u.refused("does not export entrobench_decode.", "run", "-p", "./half.so:level=1")
	u.library("unlinked.so", "int helper(void);"+copier("helper()", ""))
	u.refused("undefined symbol: helper", "run", "-p", "./unlinked.so")
	u.library("params.so", `const char *entrobench_params(void) { return "level 1 to 9"; }`+copier("", ""))
	u.refused(`the line "level 1 to 9"`, "run", "-p", "./params.so")

	const machineOffset, riscV = 18, 243
	foreign := []byte(u.read("half.so"))
	foreign[machineOffset] = riscV
	u.write("foreign.so", string(foreign))
	u.refused("wrong architecture: it is built for riscv", "run", "-p", "./foreign.so")
}

func TestVerifyCatchesAnOverrunOfOneByte(t *testing.T) {
	slow(t, "compiles C")
	const overrun = ": crashed with SIGSEGV: segmentation violation, on reading or writing past the end of "
	for want, code := range map[string]string{
		"encode" + overrun + "src": copier("dst[0] = src[n]", ""),
		"encode" + overrun + "dst": copier("dst[cap] = 0", ""),
		"decode" + overrun + "dst": copier("", "if (n == 3) dst[n] = 0"),
		"Assertion `n < 3' failed": copier("assert(n < 3)", ""),
		"changed its input":        copier("if (n) *(uint8_t *)src ^= 1", ""),
		"more than its cap":        copier("return cap + 1", ""),
	} {
		t.Run(want, func(t *testing.T) {
			u := newUser(t)
			u.library("libmine.so", code)
			u.contains(u.run(1, "verify", "./libmine.so"), want)
		})
	}
}

// withoutGo leaves Go's own programs off the PATH.
func (u *user) withoutGo() {
	var kept []string
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if _, err := os.Stat(filepath.Join(dir, "go")); err != nil || dir == "/usr/bin" {
			kept = append(kept, dir)
		}
	}
	u.env = append(u.env, "PATH="+strings.Join(append(kept, filepath.Dir(binary)), ":"))
}

func (u *user) commit() {
	u.git("init", "-b", "main")
	u.git("add", ".")
	u.git("commit", "-m", "a step")
}

func TestFromNewToAFailingCheck(t *testing.T) {
	slow(t, "builds and verifies plugins")
	for language, c := range map[string]struct{ needs, source, from, to string }{
		"c":      {"make", "my-coder.c", "level=8", "level=1"},
		"rust":   {"cargo", "src/lib.rs", "level=8", "level=1"},
		"python": {"python3", "plugin.py", `"level", 6`, `"level", 0`},
	} {
		t.Run(language, func(t *testing.T) {
			u := newUser(t)
			if testenv.Program(t, c.needs); language == "python" {
				needPython(t)
			}
			u.withoutGo()
			var build, verify, check string
			for line := range strings.Lines(u.run(0, "new", "My Coder", "--lang", language)) {
				switch line = strings.TrimSpace(line); {
				case strings.HasPrefix(line, c.needs):
					build = line
				case strings.HasPrefix(line, "entrobench verify"):
					verify = line
				case strings.HasPrefix(line, "entrobench check"):
					check = line + " --size-only"
				}
			}
			// An empty command would succeed.
			if verify == "" || check == "" || build == "" && language != "python" {
				t.Fatalf("new advised the commands %q, %q and %q", build, verify, check)
			}
			u.exec(0, "sh", "-c", build)
			// Python starts too slowly for all checks, and TestDocsExamples runs them on the same C.
			if language != "rust" {
				verify += " --only damaged"
			}
			u.exec(0, "sh", "-c", verify)
			plugin := strings.Trim(strings.SplitN(verify, " ", 3)[2], "'")
			plugin, _, _ = strings.Cut(plugin, "'")
			if cells := u.cells("run", "gen:bernoulli:p=0.002,size=10KB", "-p", plugin+":level=[1;8]", "--samples", "1"); cells[0].EncodedBytes <= cells[1].EncodedBytes {
				t.Errorf("%+v", cells)
			}

			u.commit()
			u.exec(0, "sh", "-c", check)
			source := "My Coder/" + c.source
			u.write(source, strings.Replace(u.read(source), c.from, c.to, 1))
			before := u.git("status", "--porcelain")
			table, _ := u.exec(1, "sh", "-c", check)
			if u.contains(table, "FAIL", "regressed"); u.git("status", "--porcelain") != before {
				t.Error("the check changed the checkout")
			}
		})
	}
}

func TestBuildServesToolsAndOtherBuildsOfALibrary(t *testing.T) {
	slow(t, "compiles C")
	u := newUser(t)
	u.needLibrary("snappy")
	u.write("f", prose)
	u.write("PADDING", "1")
	// Both the tool and this libsnappy add that many bytes.
	u.write("snappy.c", `#include <string.h>
size_t snappy_max_compressed_length(size_t n) { return n + 9; }
int snappy_compress(char *src, size_t n, char *dst, size_t *size) { dst[0] = n | 128, dst[1] = n >> 7; memcpy(dst + 2, src, n); memset(dst + 2 + n, 0, PADDING); *size = 2 + n + PADDING; return 0; }
int snappy_uncompress(char *src, size_t n, char *dst, size_t *size) { memcpy(dst, src + 2, *size); return 0; }`)
	u.write("build.sh", `mkdir -p out; cc -shared -fPIC -DPADDING=$(cat PADDING) -o out/libsnappy.so snappy.c
printf '#!/bin/sh\nif [ $1 = -d ]; then head -c -%d; else cat; head -c %d /dev/zero; fi' $(cat PADDING PADDING | fold -w1) >out/tool; chmod +x out/tool`)
	u.write(".gitignore", "out")
	u.write("suite.yaml", "data: [f]\nsize-only: true\nbuild: sh build.sh\nplugins: ['snappy:lib=out/libsnappy.so', 'exec:encode=out/tool -c,decode=out/tool -d']")
	u.commit()
	u.contains(u.run(0, "check", "-c", "suite.yaml", "--base-ref", "main"), "2 unchanged")
	u.run(0, "run", "-c", "suite.yaml") // which leaves a build in the checkout, soon to be stale

	u.write("PADDING", "2")
	u.contains(u.run(1, "check", "-c", "suite.yaml", "--base-ref", "main"), "2 regressed")
	u.contains(u.run(1, "check", "-c", "suite.yaml", "--base-ref", "main", "-p", "exec:encode="+u.path("out/tool")+" -c,decode=out/tool -d"), "1 regressed")

	check := []string{"check", "f", "--base-ref", "main", "--size-only"}
	u.refused("as in --build make", append(check, "-p", "snappy:lib=out/libsnappy.so")...)
	u.refused("no such file", append(check, "-p", "snappy:lib=out/libsnappy.so", "--build", "true")...)
	u.refused("uses no file of the repository", append(check, "-p", "snappy", "--build", "true")...)
	u.refused("out of cheese", append(check, "-p", "snappy", "--build", "echo out of cheese; false")...)
	u.env = append(u.env, "PATH="+u.path("out")+":"+os.Getenv("PATH"))
	u.refused("from the checkout, so both sides would", append(check, "-p", "exec:encode=tool -c,decode=tool -d", "--build", "sh build.sh")...)
}

func TestBuildTestsWhatChangedOrRefuses(t *testing.T) {
	slow(t, "compiles C")
	u := newUser(t)
	testenv.Program(t, "make")
	u.write("f", prose)
	u.write("Makefile", "libmine.so: libcore.so\n\tcc -shared -fPIC -o $@ glue.c -L. -lcore -Wl,-rpath,'$$ORIGIN'\nlibcore.so: core.c\n\tcc -shared -fPIC -o $@ core.c\n")
	u.write("core.c", "int padding = 1;")
	u.write("glue.c", "#include <stdint.h>\n#include <string.h>\nextern int padding;"+copier("memcpy(dst, src, n); memset(dst + n, 0, padding); return n + padding", "n = cap"))
	u.exec(0, "make")
	u.commit() // with both libraries, which look up to date in any copy
	u.write("core.c", "int padding = 2;")
	check := []string{"check", "f", "--base-ref", "main", "--size-only", "--build", "make"}
	u.contains(u.run(1, append(check, "-p", "./libmine.so")...), "1 regressed")
	u.refused("libmine.so from the checkout", append(check, "-p", "mine", "--plugin-dirs", ".")...)
	u.env = append(u.env, "LD_LIBRARY_PATH="+u.dir)
	u.refused("libcore.so from the checkout", append(check, "-p", "./libmine.so")...)
	u.write("tool.sh", "cat")
	u.refused("not wholly in git", "check", "f", "--base-ref", "main", "-p", "exec:encode=sh tool.sh ./core.c,decode=cat")
}

func TestHtscodecsExample(t *testing.T) {
	slow(t, "compiles C")
	u := newUser(t)
	_, err := os.Stat("/usr/include/htscodecs/rANS_static4x16.h")
	testenv.Need(t, "libhtscodecs-dev", err)
	u.library("libhts.so", `#include "`+testenv.Root()+`/plugins/examples/htscodecs/htscodecs.c"`, "-lhtscodecs")
	for _, c := range u.cells("run", "gen:memoryless:size=100KB", "-p", "./libhts.so:method=[rans;arith],order=0..1") {
		if math.Abs(c.Redundancy) > 0.1 || c.Decode == nil {
			t.Errorf("%+v", c)
		}
	}
}
