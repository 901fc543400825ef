package series

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/entrobench/entrobench/harness/internal/quiet"
)

// calm is what an undisturbed turn of a series looks like.
type calm struct {
	// gauge is the highest quiet reading.
	gauge quiet.Reading
	// fastestPass is that of all turns.
	fastestPass time.Duration
}

func (s *Series) calm(limit quiet.Reading) calm {
	c := calm{gauge: limit, fastestPass: math.MaxInt64}
	for _, t := range s.Turns() {
		c.fastestPass = min(c.fastestPass, t.FastestPass())
	}
	return c
}

// noise is how far a turn was from quiet, as a share of its time.
func (c calm) noise(t *Turn) float64 {
	// The wait itself is taken out of the time. What stays is the refilling of caches.
	const costOfWaiting = 0.2
	neighbour := max(0, float64(t.Gauge/c.gauge)-1)
	return max(neighbour, c.cacheNoise(t)) + costOfWaiting*max(0, t.Waited()-Crowded)
}

// cacheNoise is what a program on another core does through the shared cache, where the gauge cannot feel it.
// That slows every call of a turn, even the fastest, while a cost of the coder's own spares some calls.
// A long garbage collection spares none either, so this holds only while other programs are seen at work.
func (c calm) cacheNoise(t *Turn) float64 {
	const tolerance = 1.12
	if !t.Loaded || t.Files[0].Count < 2 {
		return 0
	}
	return max(0, float64(t.FastestPass())/float64(c.fastestPass)/tolerance-1)
}

// slowdown is the mean noise of the turns.
func (c calm) slowdown(turns []*Turn) float64 {
	var sum float64
	for _, t := range turns {
		sum += c.noise(t)
	}
	return sum / float64(len(turns))
}

// quietest returns the quiet turns, and as many of the least disturbed others as it takes to have fewest.
// It takes none whose noise is more than reach above the least.
func (c calm) quietest(turns []*Turn, fewest int, reach float64) []*Turn {
	byNoise := slices.SortedFunc(slices.Values(turns), func(a, b *Turn) int { return cmp.Compare(c.noise(a), c.noise(b)) })
	most := min(c.noise(byNoise[min(fewest, len(turns))-1]), c.noise(byNoise[0])+reach)
	return slices.DeleteFunc(slices.Clone(turns), func(t *Turn) bool { return c.noise(t) > most })
}

// count returns the number of quiet turns.
func (c calm) count(turns []*Turn) (n int) {
	for _, t := range turns {
		if c.noise(t) == 0 {
			n++
		}
	}
	return n
}
