//go:build !amd64 || noasm

package instructions

// clientRequest is what the real one does without valgrind.
func clientRequest(*[6]uint64) uint64 { return 0 }
