//go:build !amd64 || noasm

package prefixes

var readRows, writeStream = readRowsPortable, writeStreamPortable
