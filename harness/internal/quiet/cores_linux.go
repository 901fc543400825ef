package quiet

import (
	"fmt"
	"math/rand/v2"
	"os"

	"golang.org/x/sys/unix"

	"github.com/entrobench/entrobench/harness/internal/process"
)

// cores moves the calling thread among the cores that the host may use. While
// it is on one, it holds a lock that keeps other runs of entrobench away.
type cores struct {
	allowed unix.CPUSet
	// all is empty if nothing is pinned.
	all []process.CPU
	// place is the index in all of the current core.
	place int
	// locks holds each core's folder in /sys, which every user can lock and nobody has to remove.
	locks map[process.CPU]*os.File
}

func newCores(pin bool) *cores {
	c := &cores{locks: map[process.CPU]*os.File{}}
	if !pin || unix.SchedGetaffinity(0, &c.allowed) != nil {
		return c
	}
	for cpu := 0; len(c.all) < c.allowed.Count(); cpu++ {
		if c.allowed.IsSet(cpu) {
			c.all = append(c.all, process.CPU(cpu))
		}
	}
	rand.Shuffle(len(c.all), func(i, j int) { c.all[i], c.all[j] = c.all[j], c.all[i] })
	return c
}

func (c *cores) current() process.CPU { return c.after(0) }

func (c *cores) after(steps int) process.CPU {
	if len(c.all) == 0 {
		return process.AnyCPU
	}
	return c.all[(c.place+steps)%len(c.all)]
}

// enter pins the thread to the last core, or to the next that is free.
func (c *cores) enter() { c.search(0) }

// next pins the thread to the next core that is free.
func (c *cores) next() { c.search(1) }

// take goes back to a core, unless another run has taken it.
func (c *cores) take(cpu process.CPU) {
	for skip := range c.all {
		if c.all[(c.place+skip)%len(c.all)] == cpu {
			c.search(skip)
			return
		}
	}
}

// search stays on the current core if all are taken.
func (c *cores) search(skip int) {
	if len(c.all) == 0 {
		return
	}
	for step := range c.all {
		place := (c.place + skip + step) % len(c.all)
		if !c.lock(c.all[place], unix.LOCK_EX|unix.LOCK_NB) {
			continue
		}
		if place != c.place {
			c.lock(c.current(), unix.LOCK_UN)
		}
		c.place = place
		break
	}
	var one unix.CPUSet
	one.Set(int(c.current()))
	_ = unix.SchedSetaffinity(0, &one) // where pinning is not allowed, turns run unpinned
}

// exit frees the thread and the core.
func (c *cores) exit() {
	if len(c.all) > 0 {
		c.lock(c.current(), unix.LOCK_UN)
		_ = unix.SchedSetaffinity(0, &c.allowed) // as above
	}
}

// lock returns false only if another process holds the core.
func (c *cores) lock(cpu process.CPU, how int) bool {
	if c.locks[cpu] == nil {
		folder, err := os.Open(fmt.Sprint("/sys/devices/system/cpu/cpu", cpu))
		if err != nil {
			return true
		}
		c.locks[cpu] = folder
	}
	return unix.Flock(int(c.locks[cpu].Fd()), how) != unix.EWOULDBLOCK
}

func (c *cores) close() {
	for _, folder := range c.locks {
		_ = folder.Close() // it was only locked
	}
}
