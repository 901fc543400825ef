//go:build !amd64 || noasm || go1.27

package dl

// Direct calls a function of up to six arguments. Pass 0 for those that it lacks.
func (fn Func) Direct(a, b, c, d, e, f uintptr) uintptr { return fn.Call(a, b, c, d, e, f) }
