// Planted serves the coder whose regressions are known.
package main

import (
	"github.com/entrobench/entrobench/cmd/calibrate/planted"
	"github.com/entrobench/entrobench/sdk"
)

func main() { sdk.Serve(planted.Plugin) }
