// Package series sums up the turns of a job in one direction. It is pure.
//
// The headline is the mean call, with most weight on the turns in which the core was quiet.
// They are not weighed by their means: to favour the fast ones would drop garbage
// collection, and any other cost that only some calls pay, along with the noise.
package series

import (
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/entrobench/entrobench/harness/internal/quiet"
)

const (
	// SettledPass is the length from which a process's first warm turn counts.
	// A shorter pass still pays for pages and buffers that later ones reuse.
	SettledPass = 20 * time.Millisecond
	// Crowded is the share of a turn, spent waiting for the core, from which the caches have suffered too.
	Crowded = 0.02
)

// A Series is the processes of one job in one direction.
type Series struct {
	Processes []*Process
	// Cached says that only first passes count, since warm ones came from a cache.
	Cached bool
}

// Timed returns the turns of a process that can count.
func (s *Series) Timed(p *Process) []*Turn {
	switch {
	case s.Cached || len(p.Warm) == 0:
		return []*Turn{p.Cold}
	case len(p.Warm) > 1 && p.Warm[0].FastestPass() < SettledPass:
		return p.Warm[1:]
	}
	return p.Warm
}

// Turns returns those of all processes that can count.
func (s *Series) Turns() (turns []*Turn) {
	for _, p := range s.Processes {
		turns = append(turns, s.Timed(p)...)
	}
	return turns
}

// Narrow reports whether the pass is known to within margin, from enough quiet calls.
func (s *Series) Narrow(limit quiet.Reading, margin float64) bool {
	// Fewer passes than these could all miss a cost that every tenth pays. Fewer turns say too little of their spread.
	const fewestPasses, fewestTurns = 50, 6
	turns := s.Turns()
	w := newCalm(turns, limit).weigh(turns)
	enough := floats.Sum(w.weights) >= fewestPasses && s.QuietTurns(limit) >= fewestTurns
	return enough && w.margin() <= margin
}

// QuietTurns counts those that nothing disturbed.
func (s *Series) QuietTurns(limit quiet.Reading) int {
	return newCalm(s.Turns(), limit).count(s.Turns())
}

// QuietTurns returns the warm turns that nothing disturbed, and as many of the least disturbed others as it takes to have that many passes.
func (p *Process) QuietTurns(limit quiet.Reading, passes int) []*Turn {
	perTurn := int(p.Warm[0].passes())
	return newCalm(p.Warm, limit).quietest(p.Warm, (passes+perTurn-1)/perTurn)
}
