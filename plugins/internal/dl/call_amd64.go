//go:build !noasm && !go1.27

package dl

//go:generate go run ./gen -out gen_amd64.s -stubs gen_amd64.go -pkg dl

// Call calls the function with up to ten arguments.
//
// It does not tell Go's scheduler, which saves about 60 ns a call: a tenth of
// the time that LZ4 takes to decode 4 KB. The price is that a garbage
// collection waits for the call to end, and that C cannot call back into Go.
// It leans on the runtime's asmcgocall, so it is built only with the versions of
// Go that it was tried on. Others get the portable twin.
func (f Func) Call(args ...uintptr) uintptr {
	var frame [11]uintptr
	frame[0] = uintptr(f)
	for i, arg := range args {
		frame[1+i] = arg
	}
	enter(&frame)
	return frame[0]
}
