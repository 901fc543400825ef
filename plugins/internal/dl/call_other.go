//go:build !amd64 || noasm || go1.27

package dl

// Direct calls a function of up to six arguments. Pass 0 for those that it lacks.
func (f Func) Direct(a1, a2, a3, a4, a5, a6 uintptr) uintptr { return f.Call(a1, a2, a3, a4, a5, a6) }
