//go:build !linux

package model

// Table returns n zero values for a model to reach at random.
func Table[T any](n int) []T { return make([]T, n) }
