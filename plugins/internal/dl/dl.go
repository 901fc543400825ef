// Package dl loads shared libraries and calls their C functions, without cgo.
//
// Arguments and results are integers or pointers. The address of Go memory
// comes from Bytes or Pointer, and the caller keeps that memory alive until the
// call has returned.
//
// Loading links the program against the system's C library. The build tag
// static leaves it out, and Open then always fails.
package dl

import (
	"fmt"
	"strings"
	"unsafe"
)

// A Library is a shared library that stays loaded until the process ends.
type Library struct {
	// Loaded has the path of each file that came into the process with it, on Linux.
	Loaded []string

	handle  uintptr
	missing []string
}

// A Func is a C function, or 0 for one that the library lacks.
type Func uintptr

// Func returns a function that the caller cannot do without. Check Missing before calling it.
func (l *Library) Func(name string) Func {
	f := l.Optional(name)
	if f == 0 {
		l.missing = append(l.missing, name)
	}
	return f
}

// Missing names the functions that Func did not find.
func (l *Library) Missing() error {
	if len(l.missing) == 0 {
		return nil
	}
	return fmt.Errorf("does not export %s", strings.Join(l.missing, ", "))
}

// Int reads a result that is a C int, which leaves the upper half of the register undefined.
func Int(result uintptr) int { return int(int32(result)) }

// Int calls a function that returns a C int.
func (f Func) Int(args ...uintptr) int { return Int(f.Call(args...)) }

// Text calls a function that returns a C string, and copies that.
func (f Func) Text(args ...uintptr) string { return goString(f.Call(args...)) }

func goString(address uintptr) string {
	if address == 0 {
		return ""
	}
	start := *(*unsafe.Pointer)(unsafe.Pointer(&address))
	length := 0
	for *(*byte)(unsafe.Add(start, length)) != 0 {
		length++
	}
	return string(unsafe.Slice((*byte)(start), length))
}

// The compiler cannot tell that never stays false, so whatever may be assigned
// to escaped lives on the heap, where it does not move as a stack can.
var (
	never   bool
	escaped unsafe.Pointer //nolint:unused // writing to it is its whole use
)

// Pointer returns the address of a value.
func Pointer[T any](p *T) uintptr {
	if never {
		escaped = unsafe.Pointer(p)
	}
	return uintptr(unsafe.Pointer(p))
}

// nothing stands in for an empty buffer, since libraries refuse a null pointer.
var nothing byte

// Bytes returns the address of a buffer's first byte. It is never null.
func Bytes(b []byte) uintptr {
	if b == nil {
		return Pointer(&nothing)
	}
	return Pointer(unsafe.SliceData(b))
}

// Size returns a buffer's length as an argument.
func Size(b []byte) uintptr { return uintptr(len(b)) }
