package process

import (
	"time"

	psutil "github.com/shirou/gopsutil/v4/process"
)

// A look takes time from a plugin that may be under the clock, so the next one waits
// until the plugin could have reached its limit.
const (
	// fastestGrowth, in bytes a second, is more than a process can touch for the first time.
	fastestGrowth = 8 << 30
	// shortestWait lets a plugin overshoot its limit by what it can touch in that time.
	shortestWait, longestWait = 20 * time.Millisecond, 200 * time.Millisecond
)

// limitMemory ends the child if it and its descendants hold more than limit. A
// limit on address space would be exact, but runtimes reserve far more than they use.
func (c *child) limitMemory(limit int64) {
	family := newFamily(int32(c.cmd.Process.Pid))
	for used := int64(0); used <= limit; {
		wait := time.Duration(min(float64(limit-used)/fastestGrowth, longestWait.Seconds()) * float64(time.Second))
		select {
		case <-c.exited:
			return
		case <-time.After(max(wait, shortestWait)):
		}
		if c.unseen.Swap(false) || !c.paused.Load() {
			used = resident(family.members())
		}
	}
	c.overLimit.Store(true)
	c.kill()
}

// resident counts a process that has ended as 0.
func resident(processes []*psutil.Process) (bytes int64) {
	for _, p := range processes {
		if memory, err := p.MemoryInfo(); err == nil {
			bytes += int64(memory.RSS)
		}
	}
	return bytes
}

// withDescendants reads every process of the system.
func withDescendants(p *psutil.Process) []*psutil.Process {
	all := []*psutil.Process{p}
	children, _ := p.Children() // one that has ended has none
	for _, child := range children {
		all = append(all, withDescendants(child)...)
	}
	return all
}
