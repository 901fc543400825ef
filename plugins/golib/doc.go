// Package golib holds the plugins that wrap libraries written in Go.
//
// A port of a format that has a reference library in C is named go-FORMAT. Its
// sizes, speeds and levels are its own, so it never stands in for that library.
package golib

// klauspost is the module behind several of the plugins.
const klauspost = "github.com/klauspost/compress"
