package quiet

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"
)

// A Reading is the time of the gauge, in nanoseconds.
type Reading float64

// tolerance is how far a quiet reading may lie above the floor. The clock rate
// alone moves it by up to 15%, and a neighbour on the core by 25% or more.
const tolerance = 1.16

// A Scale learns from all readings which ones are quiet.
type Scale struct {
	count int
	// lowest is in order.
	lowest []Reading
}

// Add records a reading.
func (s *Scale) Add(r Reading) {
	const kept = 16
	s.count++
	at, _ := slices.BinarySearch(s.lowest, r)
	s.lowest = slices.Insert(s.lowest, at, r)
	s.lowest = s.lowest[:min(len(s.lowest), kept)]
}

// Known reports whether there have been enough readings to have met a quiet moment.
func (s *Scale) Known() bool { return s.count >= 100 }

// IsQuiet reports whether a reading is as low as those of an undisturbed core.
func (s *Scale) IsQuiet(r Reading) bool { return r <= s.Limit() }

// Limit is the highest quiet reading. It leaves out the very lowest, which may be from a moment of boosted clock.
func (s *Scale) Limit() Reading {
	if s.count == 0 {
		return Reading(math.Inf(1))
	}
	return tolerance * s.lowest[min(s.count/50, len(s.lowest)-1)]
}

var (
	gaugeInput  [4096]byte
	gaugeTables [4][256]uint32
	// gaugeSum keeps the compiler from dropping the loop.
	gaugeSum atomic.Uint32
)

func init() { _, _ = rand.NewChaCha8([32]byte{}).Read(gaugeInput[:]) }

// gauge times independent table lookups in the first-level cache, which fill the core as a coder
// does. A loop that is bound by its stores or by one chain of results hardly feels a neighbour.
// The fastest of three leaves out interrupts.
func gauge() Reading {
	fastest := time.Duration(math.MaxInt64)
	for range 3 {
		start := time.Now()
		var elapsed time.Duration
		passes := 0
		for elapsed == 0 { // a coarse clock needs more than one
			gaugePass()
			passes++
			elapsed = time.Since(start)
		}
		fastest = min(fastest, elapsed/time.Duration(passes))
	}
	return Reading(fastest)
}

func gaugePass() {
	var a, b, c, d uint32
	for range 8 {
		for i := 0; i <= len(gaugeInput)-4; i += 4 {
			a += gaugeTables[0][gaugeInput[i]] ^ uint32(i)
			b += gaugeTables[1][gaugeInput[i+1]] ^ uint32(i)
			c += gaugeTables[2][gaugeInput[i+2]] ^ uint32(i)
			d += gaugeTables[3][gaugeInput[i+3]] ^ uint32(i)
		}
	}
	gaugeSum.Store(a + b + c + d)
}
