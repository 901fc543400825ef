//go:build !(linux || darwin) || !(amd64 || arm64) || static

package dl

// Open returns ErrUnsupported.
func Open(string) (*Library, error) { return nil, ErrUnsupported }

// With no library to be had, nothing below is ever called.

// Optional returns 0.
func (*Library) Optional(string) Func { return 0 }

// File returns "".
func (Func) File() string { return "" }

// Call panics.
func (Func) Call(...uintptr) uintptr { panic(ErrUnsupported) }
