// Package meter reads what a process has used, and gives out buffers that stay
// off the Go heap.
package meter

import (
	"errors"
	"io"
	"os"

	"github.com/edsrzf/mmap-go"
)

// small is the size up to which a mapping of its own would cost more than a buffer's coding.
const small = 16 << 10

// spare is what is left of the latest mapping for small buffers.
var spare []byte

// Alloc returns size zero bytes that live until the process ends. The first
// resident of them are in memory already. It is not safe for concurrent use.
func Alloc(size, resident int) (b []byte, err error) {
	const piece, cacheLine = 1 << 20, 64
	switch {
	case size == 0:
		return []byte{}, nil
	case size > small:
		b, err = mmap.MapRegion(nil, size, mmap.COPY, mmap.ANON, 0)
	case size > len(spare):
		spare, err = Alloc(piece, 0)
	}
	if err != nil {
		return nil, err
	}
	if b == nil {
		b, spare = spare[:size:size], spare[(size+cacheLine-1)/cacheLine*cacheLine:]
	}
	for i := 0; i < resident; i += os.Getpagesize() {
		b[i] = 0
	}
	b[max(resident-1, 0)] = 0 // a small buffer may start anywhere in a page
	return b, nil
}

// MapFile returns a file's bytes, which must not be changed, until release is called.
func MapFile(path string) (data []byte, release func(), err error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	info, err := f.Stat()
	if err != nil {
		return nil, nil, err
	}
	if info.Size() <= small {
		data = make([]byte, info.Size())
		_, err = io.ReadFull(f, data)
		return data, func() {}, err
	}
	m, err := mmap.Map(f, mmap.RDONLY, 0)
	return m, func() { _ = m.Unmap() }, err
}
