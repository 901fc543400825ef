// Package meter reads what a process has used, and gives out buffers that stay
// off the Go heap.
package meter

import (
	"errors"
	"os"

	"github.com/edsrzf/mmap-go"
)

// Alloc returns size zero bytes that live until the process ends. The first
// resident of them are in memory already.
func Alloc(size, resident int) ([]byte, error) {
	if size == 0 {
		return []byte{}, nil
	}
	b, err := mmap.MapRegion(nil, size, mmap.COPY, mmap.ANON, 0)
	if err != nil {
		return nil, err
	}
	for i := 0; i < resident; i += os.Getpagesize() {
		b[i] = 0
	}
	return b, nil
}

// MapFile returns a file's bytes, read-only, until release is called.
func MapFile(path string) (data []byte, release func(), err error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	if info, err := f.Stat(); err != nil || info.Size() == 0 {
		return nil, func() {}, err
	}
	m, err := mmap.Map(f, mmap.RDONLY, 0)
	return m, func() { _ = m.Unmap() }, err
}
