//go:build !linux

package exec

import "os/exec"

// run measures nothing: memory is measured on Linux only.
func (*meter) run(cmd *exec.Cmd) error { return cmd.Run() }
