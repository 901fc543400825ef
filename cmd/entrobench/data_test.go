//go:build linux

package main

import (
	"strings"
	"testing"
)

func TestNewFileInAnotherFolderIsNoLoss(t *testing.T) {
	u := newUser(t)
	u.write("a/one.txt", prose)
	u.write("b/two.txt", prose)
	u.run(0, "run", "a", "b", "-p", "copy", "--size-only", "-o", "old")
	u.write("b/one.txt", prose+"!")
	u.run(0, "run", "a", "b", "-p", "copy", "--size-only", "-o", "new")
	u.contains(u.run(0, "compare", "old", "new"), "2 same")
}

func TestRedirectedAndVirtualFilesAreMeasured(t *testing.T) {
	u := newUser(t)
	u.write("f", prose)
	u.shell(0, "entrobench run /dev/stdin /dev/fd/3 /proc/sys/kernel/ostype -p copy -o r.txt <f 3<f")
	want := map[string]int{"stdin": len(prose), "3": len(prose), "ostype": len("Linux\n")}
	for _, c := range u.cells("report", "r.txt") {
		if c.Status == "ok" && c.EncodedBytes == int64(want[c.File]) {
			delete(want, c.File)
		}
	}
	if len(want) > 0 {
		t.Errorf("not measured rightly: %v", want)
	}
}

func TestPasswordsAreNeitherPrintedNorStored(t *testing.T) {
	u := newUser(t)
	u.write("f", prose)
	u.run(0, "run", "f", "-p", "copy", "--size-only", "-o", "r.txt", "--mirror=HTTP://me:s@hunter2@127.0.0.1/")
	_, badMirror := u.exec(exitTrouble, binary, "run", "f", "-p", "copy", "--mirror", "http://me:/hunter2@127.0.0.1/")
	_, badFlag := u.exec(exitTrouble, binary, "run", "f", "--samples", "http://me:hunter2@127.0.0.1/")
	_, badData := u.exec(exitTrouble, binary, "run", "http://me:hunter2@127.0.0.1/f", "-p", "copy")
	for _, text := range []string{u.read("r.txt"), badMirror, badFlag, badData} {
		if strings.Contains(text, "hunter2") {
			t.Errorf("the password is in:\n%s", text)
		}
	}
}
