//go:build static && linux

package main

import (
	"os"
	"path/filepath"
	"syscall"
)

// preferGlibcBuild replaces this process with entrobench-glibc, if that lies
// beside it and can start. A release has both, because a program that loads C
// libraries needs glibc to start at all, and this one needs nothing.
func preferGlibcBuild() {
	self, err := os.Executable()
	if err != nil {
		return
	}
	twin := filepath.Join(filepath.Dir(self), "entrobench-glibc")
	if twin != self {
		_ = syscall.Exec(twin, os.Args, os.Environ()) // it returns only if there is no twin or no glibc
	}
}
