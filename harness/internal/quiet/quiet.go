// Package quiet finds the moments and the cores on which a measurement can be trusted.
//
// On a shared machine, most of the noise comes from a neighbour on the other
// thread of a physical core. It slows a coder by up to two times, for spells of
// milliseconds to minutes, and no counter of the system shows it. But cores
// suffer it apart, and a short fixed loop, the gauge, feels it as coders do. So
// each turn starts on a core whose gauge reads low, and is labelled with the
// readings around it. Package series chooses turns by that label.
package quiet

import (
	"runtime"
	"time"

	"github.com/entrobench/entrobench/harness/internal/process"
)

const (
	// A turn waits for a quiet core for half as long as the last one took, but no longer than patience.
	patience = 4 * time.Millisecond
	// lookInterval is the time between readings during a long turn. They take 0.3% of it.
	lookInterval = 20 * time.Millisecond
)

// A Finder places one turn at a time.
type Finder struct {
	Scale
	cores *cores
	// crowded says that the last turn had to share its core.
	crowded  bool
	lastTurn time.Duration
}

// NewFinder pins nothing if plugins have several threads.
func NewFinder(threads int) *Finder { return &Finder{cores: newCores(threads == 1)} }

// Close frees the finder's files.
func (f *Finder) Close() { f.cores.close() }

// CPU returns the core of the last turn for lane 0, and the next ones for later lanes.
func (f *Finder) CPU(lane int) process.CPU { return f.cores.after(lane) }

// Leave makes the next turn start on another core. The gauge is too short to feel a process that shares its own.
func (f *Finder) Leave() { f.crowded = true }

// Turn runs work, which is a call to proc, on a quiet core if it can find one.
// If mobile, proc is moved during a long call when its core turns noisy.
// It returns the mean of the gauge's readings before, during and after the call.
func (f *Finder) Turn(proc process.Conn, mobile bool, work func()) Reading {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	f.cores.enter()
	defer f.cores.exit()

	sum, count := f.seek(), 1
	proc.Move(f.CPU(0))
	start := time.Now()
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	ticker := time.NewTicker(lookInterval)
	defer ticker.Stop()
	for {
		select {
		case <-done:
			f.lastTurn = time.Since(start)
			return (sum + f.read()) / Reading(count+1)
		case <-ticker.C:
		}
		now := f.read()
		sum += now
		count++
		if mobile && !f.IsQuiet(now) {
			f.escape(now)
			proc.Move(f.CPU(0))
		}
	}
}

// seek goes from core to core until one is quiet, and returns its reading.
func (f *Finder) seek() Reading {
	if f.crowded {
		f.crowded = false
		f.cores.next()
	}
	deadline := time.Now().Add(min(f.lastTurn/2, patience))
	for {
		now := f.read()
		if f.Known() && f.IsQuiet(now) || time.Now().After(deadline) {
			return now
		}
		f.cores.next()
	}
}

// escape tries one other core, and comes back unless that is quiet, since a move costs the plugin its cache.
func (f *Finder) escape(here Reading) {
	from := f.CPU(0)
	f.cores.next()
	if there := f.read(); !f.IsQuiet(there) || there > here {
		f.cores.take(from)
	}
}

func (f *Finder) read() Reading {
	now := gauge()
	f.Add(now)
	return now
}
