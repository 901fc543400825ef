package configs

import (
	"slices"
	"strings"
)

// A Usual plugin is one that a run measures when it names none.
type Usual struct {
	Spec string
	// Otherwise is measured, under its own name, on a machine that lacks the library of Spec.
	Otherwise string
}

// deployed is a spread of the settings that people run, from the fastest to the smallest.
var deployed = []Usual{
	{"lz4", "go-lz4"},
	{"snappy", "go-snappy"},
	{"zstd:level=[1;3;9;19]", "go-zstd:level=1..4"},
	{"gzip", "go-gzip"},
	{"brotli:level=5", "go-brotli:level=5"},
	{"bzip2", "go-bzip2"},
	{"xz", "go-xz"},
}

// teaching sets one coder of each kind beside a known entropy.
var teaching = []Usual{
	{Spec: "copy"},
	{"gzip", "go-gzip"},
	{Spec: "flate"},
	{"zstd", "go-zstd"},
	{Spec: "s2"},
	{"snappy", "go-snappy"},
	{Spec: "huff0"},
	{Spec: "fse"},
	{"lz4", "go-lz4"},
	{"brotli:level=5", "go-brotli:level=5"},
	{"xz", "go-xz"},
	{"bzip2", "go-bzip2"},
	{Spec: "lzw"},
	{Spec: "kanzi"},
	{Spec: "huffman"},
	{Spec: "rans:order=1"},
	{Spec: "entropy"},
	{Spec: "entropy:order=2"},
}

// UsualPlugins returns the plugins for a suite that names none: the deployed
// compressors, unless all its data is generated.
func (s *Suite) UsualPlugins() []Usual {
	isReal := func(data string) bool { return !strings.HasPrefix(data, "gen:") }
	if slices.ContainsFunc(s.Data, isReal) {
		return deployed
	}
	return teaching
}
