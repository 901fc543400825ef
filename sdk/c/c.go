// Package c holds the header of plugins that are shared libraries.
package c

import _ "embed"

// Header is entrobench.h.
//
//go:embed entrobench.h
var Header []byte
