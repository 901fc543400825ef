//go:build !amd64 || noasm

package vector

// Prefetch does nothing here.
func Prefetch(*byte) {}
