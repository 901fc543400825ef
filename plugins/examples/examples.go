// Package examples holds whole plugins. Those in Templates are what `entrobench new` writes.
package examples

import "embed"

// Templates has a folder for each kind of plugin, in which the plugin is named "example".
//
//go:embed encoder/*.go estimator/*.go model/*.go
var Templates embed.FS
