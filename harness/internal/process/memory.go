package process

import (
	"time"

	psutil "github.com/shirou/gopsutil/v4/process"
)

// memoryInterval lets a plugin overshoot its limit by what it can touch in that time.
const memoryInterval = 20 * time.Millisecond

// limitMemory ends the child if it and its descendants hold more than limit. A
// limit on address space would be exact, but runtimes reserve far more than they use.
func (c *child) limitMemory(limit int64) {
	tick := time.NewTicker(memoryInterval)
	defer tick.Stop()
	for {
		select {
		case <-c.exited:
			return
		case <-tick.C:
			if resident(&psutil.Process{Pid: int32(c.cmd.Process.Pid)}) > limit {
				c.overLimit.Store(true)
				c.kill()
			}
		}
	}
}

// resident counts a process that has ended as 0.
func resident(p *psutil.Process) (bytes int64) {
	if memory, err := p.MemoryInfo(); err == nil {
		bytes = int64(memory.RSS)
	}
	children, _ := p.Children()
	for _, child := range children {
		bytes += resident(child)
	}
	return bytes
}
