// Package vector says whether the generated assembly can run. Each routine has a
// portable twin that gives the same bytes, and that the tag noasm selects.
package vector

import "golang.org/x/sys/cpu"

//go:generate go run ./gen -out gen_amd64.s -stubs gen_amd64.go -pkg vector

// Available is true on an x86 CPU with AVX2 and BMI2, all of which have MOVBE too. Tests turn it off to compare the twins.
var Available = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2
