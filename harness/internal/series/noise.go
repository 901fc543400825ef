package series

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/entrobench/entrobench/harness/internal/quiet"
	"github.com/entrobench/entrobench/results"
)

// calm is what an undisturbed turn of a series looks like.
type calm struct {
	// gauge is the highest quiet reading.
	gauge quiet.Reading
	// fastestPass is that of all turns.
	fastestPass time.Duration
	// collects says that the coder makes enough garbage for a collection to span a whole turn.
	collects bool
}

func newCalm(turns []*Turn, limit quiet.Reading) calm {
	const muchGarbage = 64 << 10 // bytes in a pass
	c := calm{gauge: limit, fastestPass: math.MaxInt64}
	for _, t := range turns {
		c.fastestPass = min(c.fastestPass, t.FastestPass())
		c.collects = c.collects || t.Totals[results.Allocated] >= muchGarbage*float64(t.passes())
	}
	return c
}

// noise is how far a turn was from quiet, as a share of its time.
func (c calm) noise(t *Turn) float64 {
	// The wait itself is taken out of the time. What stays is the refilling of caches.
	const costOfWaiting = 0.2
	// The gauge feels a neighbour about twice as much as a coder does.
	neighbour := max(0, float64(t.Gauge/c.gauge)-1) / 2
	return max(neighbour, c.feltNoise(t)) + costOfWaiting*max(0, t.Waited()-Crowded)
}

// feltNoise is what gets past the gauge, through a shared cache or between its readings.
func (c calm) feltNoise(t *Turn) float64 {
	const tolerance = 1.03
	if !c.showsNoise(t) {
		return 0
	}
	return max(0, float64(t.FastestPass())/float64(c.fastestPass)/tolerance-1)
}

// showsNoise reports whether a turn's fastest call is a measure of noise. Noise slows every call of a
// turn, while a cost of the coder's own spares some calls. A long garbage collection spares none
// either, so a coder that collects is judged only under a known load.
func (c calm) showsNoise(t *Turn) bool {
	// A pass of many files has its share of such costs, as any other does.
	severalCalls := t.passes() > 1 || len(t.Files) > mostApart
	return severalCalls && (t.Loaded || !c.collects)
}

// quietest returns the quiet turns, and as many of the least disturbed others as it takes to have fewest.
func (c calm) quietest(turns []*Turn, fewest int) []*Turn {
	byNoise := slices.SortedFunc(slices.Values(turns), func(a, b *Turn) int { return cmp.Compare(c.noise(a), c.noise(b)) })
	most := c.noise(byNoise[min(fewest, len(turns))-1])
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
