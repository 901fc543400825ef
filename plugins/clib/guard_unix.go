//go:build unix

package clib

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"

	"github.com/entrobench/entrobench/plugins/internal/dl"
	"github.com/entrobench/entrobench/sdk/wire"
)

// guarded makes a call on copies of its buffers that end at pages which cannot
// be touched, so that an overrun of one byte is a crash.
func guarded(code call) call {
	return func(dst, src []byte) (int, error) {
		in, err := newFenced("src", len(src))
		if err != nil {
			return 0, err
		}
		defer in.free()
		out, err := newFenced("dst", len(dst))
		if err != nil {
			return 0, err
		}
		defer out.free()

		copy(in.buffer, src)
		// Junk shows a coder that counts on zeros. A damaged length may ask for far more than is worth filling.
		for i := range min(len(dst), 1<<20) {
			out.buffer[i] = 0xA5
		}
		n, err := code(out.buffer, in.buffer)
		copy(src, in.buffer) // so that the caller sees a change to the input
		copy(dst, out.buffer[:min(n, len(dst))])
		return n, err
	}
}

// A fenced buffer ends where a guard page starts. Another lies before its first page.
type fenced struct {
	mapping, buffer []byte
}

func newFenced(name string, size int) (*fenced, error) {
	page := os.Getpagesize()
	end := page + (size+page-1)/page*page
	mapping, err := unix.Mmap(-1, 0, end+page, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, fmt.Errorf("mapping %d bytes for %s: %w", size, name, err)
	}
	f := &fenced{mapping, mapping[end-size : end]}
	if size > 0 {
		if err := unix.Mprotect(mapping[page:end], unix.PROT_READ|unix.PROT_WRITE); err != nil {
			f.free()
			return nil, fmt.Errorf("mapping %d bytes for %s: %w", size, name, err)
		}
	}
	// If the process dies, the host tells from these lines which buffer was overrun.
	fmt.Fprintf(os.Stderr, wire.GuardLine, dl.Bytes(mapping[end:]), page, fmt.Sprintf("past the end of %s, which has %d bytes", name, size))
	fmt.Fprintf(os.Stderr, wire.GuardLine, dl.Bytes(mapping), page, "before the start of "+name)
	return f, nil
}

func (f *fenced) free() { _ = unix.Munmap(f.mapping) }
