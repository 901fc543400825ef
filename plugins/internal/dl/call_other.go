//go:build !amd64 || noasm || go1.27

package dl

// Call calls the function with up to ten arguments.
func (f Func) Call(args ...uintptr) uintptr { return portableCall(f, args) }
