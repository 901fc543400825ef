//go:build !noasm

package prefixes

import "github.com/entrobench/entrobench/plugins/internal/vector"

//go:generate go run ./gen -out gen_amd64.s -stubs gen_amd64.go -pkg prefixes

func readRows(out, src []byte, at *[streams]uint64, lookup *[1 << longest]uint16) {
	if vector.Available {
		readRowsBMI2(out, src, at, lookup)
	} else {
		readRowsPortable(out, src, at, lookup)
	}
}
