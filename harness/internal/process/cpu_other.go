//go:build !linux

package process

import "os/exec"

// Plugins are pinned on Linux only.

func pinThreads(int, CPU) {}

func startOn(cmd *exec.Cmd, _ CPU) error { return cmd.Start() }
