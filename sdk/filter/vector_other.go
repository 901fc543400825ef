//go:build !amd64 || noasm

package filter

func shuffleVectors(_, _ []byte, _ int) int   { return 0 }
func unshuffleVectors(_, _ []byte, _ int) int { return 0 }
func transposeVectors(_, _ []byte) int        { return 0 }
