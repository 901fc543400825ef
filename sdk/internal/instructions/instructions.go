// Package instructions counts the machine instructions that a call executes, on
// all threads of the process: by the CPU's own counter, or by valgrind's callgrind.
package instructions

import (
	"runtime"
	"strings"

	"golang.org/x/sys/cpu"
)

// A Count is the instructions of one call.
type Count struct {
	Total int64
	// ByFunction is nil if the counter cannot tell.
	ByFunction map[string]int64
}

// A Counter counts one call at a time.
type Counter interface {
	Count(call func())
	// Repeats is the number of counts of which the least leaves out what else the process did.
	Repeats() int
	// Stop ends the counting, and returns the counts in order.
	Stop() ([]Count, error)
}

// Set names the instruction set as this process sees it, since libraries pick their code by that.
func Set() string {
	names := []string{runtime.GOARCH}
	for _, feature := range []struct {
		name    string
		present bool
	}{
		{"avx2", cpu.X86.HasAVX2},
		{"bmi2", cpu.X86.HasBMI2},
		{"erms", cpu.X86.HasERMS},
		{"avx512", cpu.X86.HasAVX512F},
		{"vbmi2", cpu.X86.HasAVX512VBMI2},
		{"sve", cpu.ARM64.HasSVE},
		{"sve2", cpu.ARM64.HasSVE2},
	} {
		if feature.present {
			names = append(names, feature.name)
		}
	}
	return strings.Join(names, "+")
}
