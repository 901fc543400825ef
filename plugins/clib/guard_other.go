//go:build !unix

package clib

// guarded is never called where no library can be loaded.
func guarded(code call) call { return code }
