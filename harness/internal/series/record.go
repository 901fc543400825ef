package series

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/entrobench/entrobench/harness/internal/quiet"
	"github.com/entrobench/entrobench/results"
)

// mostApart is the most files of a rotation that each have samples of their own.
// With more, those would be most of the results file, and nobody reads them.
const mostApart = 16

// Record gives the job's cells their timing, and at least that many samples if there are turns enough.
// No sample spans two processes.
func (s *Series) Record(cells []*results.Cell, d results.Direction, limit quiet.Reading, samples int) {
	if len(s.Processes) == 0 {
		return
	}
	calm := newCalm(s.Turns(), limit)
	record := s.describe(calm)
	for _, c := range cells {
		record.Bytes += c.File.Bytes
	}
	perProcess := (samples + len(s.Processes) - 1) / len(s.Processes)
	for _, p := range s.Processes {
		for _, turns := range divide(calm.quietest(s.Timed(p), perProcess), perProcess) {
			if len(cells) > mostApart {
				record.Samples = append(record.Samples, p.passSample(turns))
			} else {
				p.AddSample(cells, d, turns)
			}
		}
	}
	fastest := sum(s.everyTurn())
	for i, part := range split(s.Turns()) {
		cells[i].SetTiming(d, results.Timing{
			Series: record,
			Nanos:  max(round(part.share*record.Nanos), 0.01),
			Best:   max(round(min(fastest[i].Best, part.share*record.Nanos)), 0.01),
			Margin: roundShare(math.Hypot(record.Margin, part.margin)),
		})
	}
}

// everyTurn includes those that are too early to count. Noise only adds time, so any may hold the fastest call.
func (s *Series) everyTurn() (turns []*Turn) {
	for _, p := range s.Processes {
		turns = append(turns, s.Timed(p)...)
		if !s.Cached && len(p.Warm) > 0 {
			turns = append(turns, p.Warm[0])
		}
	}
	return turns
}

func (s *Series) describe(c calm) *results.Series {
	all := s.Turns()
	r := &results.Series{Files: len(all[0].Files), Processes: len(s.Processes), Turns: len(all), QuietTurns: c.count(all)}
	var passes []float64
	var waited, nanos float64
	for _, t := range all {
		passes = append(passes, t.pass())
		waited += t.Waited() * t.nanos()
		nanos += t.nanos()
	}
	mean, deviation := stat.PopMeanStdDev(passes, nil)
	r.Spread = roundShare(deviation / mean)
	r.Waited = roundShare(waited / nanos)
	w := c.weigh(all)
	r.Slowdown = roundShare(w.slowdown())
	r.Margin = roundShare(w.margin())
	r.Drift = roundShare(drift(1-float64(r.QuietTurns)/float64(r.Turns), r.Spread))
	r.Nanos = max(round(w.pass()), 0.01)
	return r
}

// divide cuts turns into at most that many parts, of nearly equal length.
func divide(turns []*Turn, parts int) (all [][]*Turn) {
	parts = min(parts, len(turns))
	for i := range parts {
		all = append(all, turns[i*len(turns)/parts:(i+1)*len(turns)/parts])
	}
	return all
}

func roundShare(x float64) float64 { return math.Round(x*1e4) / 1e4 }
