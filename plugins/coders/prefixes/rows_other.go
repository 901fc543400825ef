//go:build !amd64 || noasm

package prefixes

import "github.com/entrobench/entrobench/plugins/internal/count"

var readRows = readRowsPortable

func writeStream(out, rows []byte, step int, words *[256]uint64, _ *count.Ahead) int {
	return writeStreamPortable(out, rows, step, words)
}
