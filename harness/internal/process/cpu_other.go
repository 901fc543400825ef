//go:build !linux

package process

import "os/exec"

// PickCPU returns AnyCPU: plugins are pinned on Linux only.
func (*Launcher) PickCPU() CPU { return AnyCPU }

func startOn(cmd *exec.Cmd, _ CPU) error { return cmd.Start() }
