package main

import (
	"cmp"
	"fmt"
	"slices"
)

// A build says how the two sides' executables come about.
type build int

const (
	same       build = iota // one executable on both sides
	editedCode              // two packages that differ by an unrelated edit, which check builds
	editedExe               // the same, but built beforehand, so each has one link layout
)

// A scenario is a change of known size.
type scenario struct {
	name, doc  string
	trials     int
	build      build
	base, head string // parameters of the planted plugin
	threshold  float64
	data       []string
	// sequential also tries benchstat's usual method, in the time that the check took.
	sequential bool
	// counted says that it gates instructions, always under load. planted is the share of them to add.
	counted bool
	planted float64
}

var (
	coders = []string{"zstd", "flate", "lz4"}
	small  = []string{"canterbury/alice29.txt"}
	mixed  = []string{"canterbury/alice29.txt", "canterbury/xargs.1", "calgary/book1", "canterbury/alice29.txt", "silesia/xml"}
)

func scenarios() []*scenario {
	return []*scenario{
		{name: "identical", doc: "Identical builds", trials: 60, threshold: 3, data: mixed, sequential: true},
		{name: "more", doc: "Identical builds, without the sequential method", trials: 106, threshold: 3, data: mixed},
		{name: "edit", doc: "Unrelated edit, as packages", trials: 20, build: editedCode, threshold: 3, data: mixed},
		{name: "suite", doc: "Identical builds, 11 files", trials: 12, threshold: 3, data: []string{"canterbury"}},
		{name: "suite-edit", doc: "Unrelated edit, as packages, 11 files", trials: 2, build: editedCode, threshold: 3, data: []string{"canterbury"}},
		{name: "prebuilt", doc: "Unrelated edit, as two executables (not in the total)", trials: 30, build: editedExe, threshold: 3, data: mixed},
		{name: "five", doc: "5% slower, 150 KB", trials: 30, head: "extra=0.05", threshold: 3, data: small, sequential: true},
		{name: "five-mixed", doc: "5% slower, 4 KB to 5 MB", trials: 12, head: "extra=0.05", threshold: 3, data: []string{mixed[1], mixed[2], mixed[4]}},
		{name: "two", doc: "2% slower, 150 KB, `--threshold 1%`", trials: 30, head: "extra=0.02", threshold: 1, data: small, sequential: true},
		{name: "tenth", doc: "3 times slower on every tenth call", trials: 12, head: "extra=2,every=10", threshold: 3, data: mixed},
		{name: "second", doc: "1.1 s per call, 50% slower", trials: 2, base: "millis=1100", head: "millis=1100,extra=0.5", threshold: 3, data: small},
		{name: "byte", doc: "One byte larger", trials: 6, head: "pad=1", threshold: 3, data: mixed},
		{name: "faster", doc: "10% faster", trials: 6, base: "extra=0.1", threshold: 3, data: mixed},
		{name: "count-edit", doc: "Instructions and time: unrelated edit, as two executables", trials: 100, build: editedExe, threshold: 3, data: small, counted: true},
		{name: "count-half", doc: "Instructions and time: 0.5% more", trials: 21, planted: 0.005, threshold: 3, data: small, counted: true},
	}
}

// A trial is one check.
type trial struct {
	*scenario
	number      int
	loaded      bool
	coder, file string
	Outcome     outcome
}

type outcome struct {
	Failed, Undecided bool
	Seconds           float64
	// Sequential says that benchstat's test found the head slower, and
	// SequentialPast that it was slower by more than the threshold too.
	Sequential, SequentialPast bool
}

func (t *trial) name() string { return fmt.Sprintf("%s-%03d", t.scenario.name, t.number) }

// plan mixes the scenarios, so that any part of it is a fair sample.
func plan() (trials []*trial) {
	for _, s := range scenarios() {
		for n := range s.trials {
			trials = append(trials, &trial{
				scenario: s, number: n, loaded: n%2 == 1 || s.counted,
				coder: coders[(n/2+n/18)%len(coders)], file: s.data[(n/2+n/6)%len(s.data)],
			})
		}
	}
	slices.SortStableFunc(trials, func(a, b *trial) int { return cmp.Compare(a.number*b.trials, b.number*a.trials) })
	return trials
}
