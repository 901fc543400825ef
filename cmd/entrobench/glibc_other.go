//go:build !static || !linux

package main

// preferGlibcBuild has work to do only in a static build for Linux.
func preferGlibcBuild() {}
