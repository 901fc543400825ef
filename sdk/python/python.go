// Package python holds the helper of plugins that are written in Python.
package python

import "embed"

// Helper has the files that go beside a plugin's script.
//
//go:embed entrobench.py entrobench_filters.py plugin_pb2.py
var Helper embed.FS
