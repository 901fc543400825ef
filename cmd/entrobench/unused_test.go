package main

import (
	"os"
	"strings"
	"testing"
)

func TestRepeatedFlagsAreRefused(t *testing.T) {
	u := newUser(t)
	u.write("f", prose)
	for command, flag := range map[string]string{
		"check f --size-only --base copy --head s2 --base s2 --head s2": "--base",
		"run f -p copy --size-only -o a --output=b":                     "--output",
		"run f -p copy --size-only --size-only=false":                   "--size-only",
		"explain --text a --text b":                                     "--text",
		"--format=csv list --format=json":                               "--format",
	} {
		u.refused(flag+" is given twice", strings.Fields(command)...)
	}
	lists := "run f -p copy -p s2 --symbols byte --symbols bit --size-only"
	if cells := u.cells(strings.Fields(lists)...); len(cells) != 4 {
		t.Errorf("repeated lists gave %d cells", len(cells))
	}
	u.contains(u.run(0, "__complete", "run", "--threads", "2", "--format", ""), "markdown")
}

func TestFlagsWithoutEffectAreRefused(t *testing.T) {
	slow(t, "makes many runs")
	u := newUser(t)
	u.write("f", prose)
	u.run(0, "run", "f", "-p", "copy", "--size-only", "-o", "sizes.txt")
	for command, flag := range map[string]string{
		"run f -p entropy --block 1KB":                                 "--block",
		"run f -p entropy --samples 2":                                 "--samples",
		"run f -p entropy --link-speed 2":                              "--link-speed",
		"run f -p copy --size-only --time 1s --build >built":           "--time",
		"run f -p copy --size-only --min-decode 5":                     "--min-decode",
		"report sizes.txt --min-encode 5":                              "--min-encode",
		"submit f -p entropy --block 1KB -o r --dry-run":               "--block",
		"curve f -p entropy --block 1KB":                               "--block",
		"curve f -p block:k=1..3 --points 4":                           "--points",
		"curve f -p copy --size-only=false":                            "--size-only=false",
		"check f --base copy --head copy --size-only --budget 1s":      "--budget",
		"check f -p copy --baseline sizes.txt --memory-threshold 5%":   "--memory-threshold",
		"check f -p copy --baseline sizes.txt --size-only=false":       "--size-only=false",
		"check f --base copy --head copy --size-only --threshold 100%": "--threshold",
	} {
		u.refused(flag+" has no effect", strings.Fields(command)...)
	}
	if _, err := os.Stat(u.path("built")); err == nil {
		t.Error("the build ran before the refusal")
	}
	u.refused("--threshold has no effect", "check", "f", "--base", "copy", "--head", "copy",
		"--threshold", "1%", "--encode-threshold", "900%", "--decode-threshold", "900%")
	u.refused("have no effect", "run", "f", "-p", "copy", "--min-decode", "5", "--format", "csv")
	u.refused(`"--mirror"`, "list", "--mirror", "somewhere")

	u.write("suite.yaml", "block: 1KB\nsamples: 2\nthreshold: 1%\n")
	u.run(0, "run", "f", "-p", "entropy", "-c", "suite.yaml", "--size-only")
	u.run(0, "run", "f", "-p", "entropy", "-p", "copy", "--block", "1KB", "--size-only")
}
