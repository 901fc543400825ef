//go:build !linux

package process

import psutil "github.com/shirou/gopsutil/v4/process"

// A family is a plugin and the processes that it started.
type family struct{ leader int32 }

func newFamily(leader int32) *family { return &family{leader} }

func (f *family) members() []*psutil.Process { return withDescendants(&psutil.Process{Pid: f.leader}) }
