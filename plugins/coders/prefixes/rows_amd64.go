//go:build !noasm

package prefixes

import (
	"github.com/entrobench/entrobench/plugins/internal/count"
	"github.com/entrobench/entrobench/plugins/internal/vector"
)

//go:generate go run ./gen -out gen_amd64.s -stubs gen_amd64.go -pkg prefixes

func readRows(out, src []byte, at *[2 * streams]uint64, other int, table *lookup) {
	if vector.Available {
		readRowsBMI2(out, src, at, other, table)
	} else {
		readRowsPortable(out, src, at, other, table)
	}
}

func writeStream(out, rows []byte, step int, words *[256]uint64, ahead *count.Ahead) int {
	if !vector.Available {
		return writeStreamPortable(out, rows, step, words)
	}
	if next := ahead.Take((len(rows) + step - 1) / step * stripe); next != nil {
		return writeAndCountBMI2(out, rows, step, words, next, (*[4][264]uint32)(&ahead.Lanes))
	}
	return writeStreamBMI2(out, rows, step, words, nil, nil)
}
