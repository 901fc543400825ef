//go:build unix

package main

import (
	"os"
	"strings"
	"testing"
)

func TestSubmitKeepsThePasswordOutOfScripts(t *testing.T) {
	u := newUser(t)
	u.write("f", prose)
	u.write("bin/sbatch", "#!/bin/sh\ncat >>scripts; echo \"$ENTROBENCH_MIRROR\" >>mirrors; echo 1\n")
	u.must(os.Chmod(u.path("bin/sbatch"), 0o755))
	u.env = append(u.env, "PATH="+u.path("bin")+":"+os.Getenv("PATH"))
	// The data is a file, so nothing is fetched.
	const mirror = "https://user:hunter2@mirror.invalid/corpora"
	submit := []string{"submit", "f", "-p", "copy", "--size-only", "--mirror", mirror, "-o", "all.txt"}
	shown := u.run(0, append(submit, "--dry-run")...)
	u.run(0, submit...)
	if text := shown + u.read("scripts"); strings.Contains(text, "hunter2") {
		t.Errorf("the password is in:\n%s", text)
	}
	u.contains(shown, "mirror.invalid/corpora")
	u.contains(u.read("mirrors"), mirror)
}

func TestSubmittedTasksDoNotBuild(t *testing.T) {
	u := newUser(t)
	script := u.run(0, "submit", "f", "-p", "copy", "--build", "true", "-o", "all.txt", "--dry-run")
	if strings.Count(script, "--build") != 1 || !strings.Contains(script, " --build= ") {
		t.Errorf("want one empty --build in:\n%s", script)
	}
}
