//go:build !noasm && !go1.27

package dl

//go:generate go run ./gen -out gen_amd64.s -stubs gen_amd64.go -pkg dl

// Direct calls a function of up to six arguments. Pass 0 for those that it lacks.
//
// Unlike Call, it does not tell Go's scheduler, which saves about 60 ns: nearly
// a tenth of the time that LZ4 takes to decode 4 KB. The price is that a garbage
// collection waits for the call to end, and that C cannot call back into Go.
// It leans on the runtime's asmcgocall, so it is built only with the versions of
// Go that it was tried on. Others get the portable twin.
func (f Func) Direct(a1, a2, a3, a4, a5, a6 uintptr) uintptr {
	return enter(uintptr(f), a1, a2, a3, a4, a5, a6)
}
