package model

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// Table returns n zero values for a model to reach at random. A large table
// asks for huge pages, without which nearly every access misses the TLB.
func Table[T any](n int) []T {
	const huge = 2 << 20
	table := make([]T, n)
	start := unsafe.Pointer(unsafe.SliceData(table))
	if size := n * int(unsafe.Sizeof(*new(T))); size >= 2*huge {
		// Large allocations start on a page. If the kernel declines, the table is only slower.
		_ = unix.Madvise(unsafe.Slice((*byte)(start), size), unix.MADV_HUGEPAGE)
	}
	return table
}
