package results

import "math"

// A Series sums up the turns that timed one file in one direction, or a rotation
// of small files. Its relative figures are shares, such as 0.02.
type Series struct {
	Files int   `json:"files"`
	Bytes int64 `json:"bytes"`
	// Nanos is the mean time to code each file once, in the turns that count.
	Nanos     float64 `json:"ns"`
	Processes int     `json:"processes"`
	Turns     int     `json:"turns"`
	// QuietTurns had their core to themselves. They count most.
	QuietTurns int `json:"quiet_turns"`

	// Margin is the uncertainty of Nanos from chance, which averages out over several series. Drift does not.
	Margin float64 `json:"margin"`
	Drift  float64 `json:"drift"`
	// Slowdown is how much neighbours slowed the core in the quietest turn.
	Slowdown float64 `json:"slowdown,omitempty"`
	// Spread is the standard deviation of all turns.
	Spread float64 `json:"spread"`
	// Waited is the part of the time under the clock for which other processes had the core. It is not in Nanos.
	Waited float64 `json:"waited,omitempty"`

	// Samples is set for a rotation of many files, whose cells each have a share of them.
	Samples []Sample `json:"-"`
}

// A Timing is one cell's part of a series.
type Timing struct {
	// Series is nil in a check, and in format 1. The samples are then all there is.
	Series *Series `json:"-"`
	// Nanos is the mean call of the turns that count, and Best the fastest call of all.
	Nanos float64 `json:"ns"`
	Best  float64 `json:"best_ns"`
	// Margin is as in Series, for this file alone.
	Margin float64 `json:"margin"`
}

// SetTiming also gives the cell its share of the series' samples, if that holds them.
func (c *Cell) SetTiming(d Direction, t Timing) {
	c.Timings[d] = t
	for _, s := range t.Series.Samples {
		c.AddSample(d, t.shareOf(s))
	}
}

func (t Timing) shareOf(whole Sample) Sample {
	share := t.Nanos / t.Series.Nanos
	s := Sample{Calls: whole.Calls, Values: make([]Value, len(whole.Values))}
	for i, v := range whole.Values {
		if v.Unit.PerCall() {
			v.Value = math.Ceil(100*share*v.Value) / 100
		}
		s.Values[i] = v
	}
	return s
}

// pooled reports whether the cell's samples are shares of its series'.
func (c *Cell) pooled() bool {
	series := c.Timings[Encode].Series
	return series != nil && series.Samples != nil
}

// A Disturbance says how busy the machine was during a run.
type Disturbance struct {
	// NoisyTurns is the share of turns that did not have their core to themselves.
	NoisyTurns float64 `json:"noisy_turns"`
	// Waited and Spread are the means over all series.
	Waited float64 `json:"waited"`
	Spread float64 `json:"spread"`
	// CPUQuota is as in Machine.
	CPUQuota float64 `json:"cpu_quota,omitempty"`
	// Busy says that there was enough of it to widen the intervals.
	Busy bool `json:"busy"`
}

// Disturbance returns nil if the run did not measure it.
func (r *Run) Disturbance() *Disturbance {
	const busyTurns, busyWaiting = 0.35, 0.05
	var d Disturbance
	seen := map[*Series]bool{nil: true}
	for _, c := range r.Cells {
		for _, t := range c.Timings {
			if s := t.Series; !seen[s] {
				seen[s] = true
				d.NoisyTurns += 1 - float64(s.QuietTurns)/float64(s.Turns)
				d.Waited += s.Waited
				d.Spread += s.Spread
				d.CPUQuota = max(d.CPUQuota, c.Machine.CPUQuota)
			}
		}
	}
	n := float64(len(seen) - 1)
	if n == 0 {
		return nil
	}
	d.NoisyTurns /= n
	d.Waited /= n
	d.Spread /= n
	d.Busy = d.NoisyTurns >= busyTurns || d.Waited >= busyWaiting
	return &d
}
