package series

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/entrobench/entrobench/harness/internal/quiet"
	"github.com/entrobench/entrobench/results"
)

// Calls are one file's part of a turn.
type Calls struct {
	Count       int64
	Nanos, Best float64
}

// A Turn is one stretch of a process under the clock.
type Turn struct {
	Files []Calls
	// Totals holds the sum over all calls for each unit that is per call.
	Totals map[results.Unit]float64
	// Gauge is how the core fared, by a measure that owes nothing to the coder.
	Gauge quiet.Reading
	// Loaded says that other programs were seen at work on the machine at about this time.
	Loaded bool
}

// Join makes one turn of several that each coded other files.
func Join(turns []*Turn) *Turn {
	whole := &Turn{Totals: totals(turns)}
	for _, t := range turns {
		whole.Files = append(whole.Files, t.Files...)
		whole.Gauge += t.Gauge * quiet.Reading(t.nanos())
	}
	whole.Gauge /= quiet.Reading(max(whole.nanos(), 1))
	return whole
}

func (t *Turn) nanos() (sum float64) {
	for _, f := range t.Files {
		sum += f.Nanos
	}
	return sum
}

// passes is the number of times that each file was coded. A short one may have been coded more often.
func (t *Turn) passes() int64 {
	return slices.MinFunc(t.Files, func(a, b Calls) int { return cmp.Compare(a.Count, b.Count) }).Count
}

// Waited is the share of the turn for which other processes had its core.
func (t *Turn) Waited() float64 {
	cpu := t.Totals[results.CPUTime]
	if cpu == 0 {
		return 0
	}
	// The plugin's count includes waits between calls, and for its own threads. Those show in its CPU time.
	nanos := t.nanos()
	return max(0, min(t.Totals[results.WaitedTime], nanos-cpu)/nanos)
}

// own returns the calls of each file, without the time for which they had no core.
func (t *Turn) own() []Calls {
	share := 1 - t.Waited()
	files := slices.Clone(t.Files)
	for i := range files {
		f := &files[i]
		f.Nanos *= share
		f.Best = min(f.Best, f.Nanos/float64(f.Count))
	}
	return files
}

// Pass is the mean time that it took to code each file once.
func (t *Turn) Pass() time.Duration { return time.Duration(t.pass()) }

func (t *Turn) pass() (nanos float64) {
	for _, f := range t.Files {
		nanos += f.Nanos / float64(f.Count)
	}
	return nanos * (1 - t.Waited())
}

// FastestPass adds up each file's fastest call.
func (t *Turn) FastestPass() time.Duration {
	var nanos float64
	for _, f := range t.own() {
		nanos += f.Best
	}
	return time.Duration(max(nanos, 1))
}

// A Process is what one process measured of a job, in one direction.
type Process struct {
	// SetUp is the time that it took to start and to make its coder.
	SetUp time.Duration
	// Cold is its first pass.
	Cold *Turn
	Warm []*Turn
	// Values holds the units that are of the whole process.
	Values map[results.Unit]float64
}

// AddSample adds up some of the process's turns, to one sample for each cell.
func (p *Process) AddSample(cells []*results.Cell, d results.Direction, turns []*Turn) {
	files := sum(turns)
	allNanos, costs := total(files), totals(turns)
	for i, c := range cells {
		c.AddSample(d, p.sample(files[i], allNanos, costs))
	}
}

// passSample adds up turns to a sample of the whole pass.
func (p *Process) passSample(turns []*Turn) results.Sample {
	files := sum(turns)
	pass := Calls{Count: files[0].Count}
	for _, f := range files {
		pass.Count = min(pass.Count, f.Count)
	}
	for _, f := range files {
		pass.Nanos += f.Nanos / float64(f.Count) * float64(pass.Count)
		pass.Best += f.Best
	}
	return p.sample(pass, total(files), totals(turns))
}

// sample gives a file of a rotation its part of the per-call costs, in proportion to its time.
func (p *Process) sample(f Calls, allNanos float64, totals map[results.Unit]float64) results.Sample {
	mean := f.Nanos / float64(f.Count)
	values := map[results.Unit]float64{}
	maps.Copy(values, p.Values)
	for unit, total := range totals {
		values[unit] = round(total * mean / allNanos)
	}
	values[results.MeanTime] = max(round(mean), 0.01)
	values[results.BestTime] = max(round(f.Best), 0.01)
	values[results.StartTime] = float64(p.SetUp + p.Cold.Pass())
	return results.NewSample(int(f.Count), values)
}

// sum adds up each file's calls.
func sum(turns []*Turn) []Calls {
	files := turns[0].own()
	for _, t := range turns[1:] {
		for i, f := range t.own() {
			files[i].Count += f.Count
			files[i].Nanos += f.Nanos
			files[i].Best = min(files[i].Best, f.Best)
		}
	}
	return files
}

func total(files []Calls) (nanos float64) {
	for _, f := range files {
		nanos += f.Nanos
	}
	return nanos
}

func totals(turns []*Turn) map[results.Unit]float64 {
	sums := map[results.Unit]float64{}
	for _, t := range turns {
		for unit, value := range t.Totals {
			sums[unit] += value
		}
	}
	return sums
}

// round keeps results files short.
func round(x float64) float64 { return math.Round(x*100) / 100 }
