// Package examples holds whole plugins. Those in Templates are what `entrobench new` writes.
package examples

import "embed"

// Templates has a folder for each language and kind of plugin, in which the plugin is named "example".
//
//go:embed encoder/*.go estimator/*.go model/*.go
//go:embed c/*.c c/Makefile c/.gitignore rust/Cargo.toml rust/src rust/.gitignore
//go:embed python-encoder/*.py python-estimator/*.py
var Templates embed.FS
