//go:build !linux

package quiet

import "github.com/entrobench/entrobench/harness/internal/process"

// cores does nothing: plugins are pinned on Linux only. A turn still waits for a quiet moment.
type cores struct{}

func newCores(bool) *cores { return &cores{} }

func (*cores) after(int) process.CPU { return process.AnyCPU }
func (*cores) enter()                {}
func (*cores) next()                 {}
func (*cores) take(process.CPU)      {}
func (*cores) exit()                 {}
func (*cores) close()                {}
