package measure

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"time"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// readings are what one process has reported. They make one sample for each
// file, since calls within a process share its luck.
type readings struct {
	// setUp is the time that the process took to start and to make its coder.
	setUp      time.Duration
	cold, last *wire.TimeReply
	warm       []*wire.TimeReply
}

// ColdPass implements Timer.
func (r *readings) ColdPass() (d time.Duration) {
	for _, f := range r.cold.Files {
		d += time.Duration(f.Nanos)
	}
	return d
}

// timed returns the replies whose calls count.
func (r *readings) timed() []*wire.TimeReply {
	if len(r.warm) == 0 {
		return []*wire.TimeReply{r.cold}
	}
	return r.warm
}

// samples adds up the slices. Files in one rotation share its per-call costs in
// proportion to their time, and each has the values of the whole process.
func (r *readings) samples() ([]results.Sample, error) {
	times, totalNanos, err := r.fileTimes()
	if err != nil {
		return nil, err
	}
	totals, err := r.totals()
	if err != nil {
		return nil, err
	}
	var samples []results.Sample
	for _, f := range times {
		mean := float64(f.Nanos) / float64(f.Calls)
		values := map[results.Unit]float64{}
		for unit, total := range totals {
			if unit.PerCall() {
				total *= mean / totalNanos
			}
			values[unit] = round(total)
		}
		values[results.MeanTime] = max(round(mean), 0.01)
		values[results.BestTime] = max(round(f.BestNanos), 0.01)
		values[results.StartTime] = float64(r.setUp + r.ColdPass())
		samples = append(samples, results.NewSample(int(f.Calls), values))
	}
	return samples, nil
}

func (r *readings) fileTimes() (times []*wire.TimeReply_File, totalNanos float64, _ error) {
	for i := range r.cold.Files {
		sum := &wire.TimeReply_File{BestNanos: math.Inf(1)}
		for _, reply := range r.timed() {
			sum.Calls += reply.Files[i].Calls
			sum.Nanos += reply.Files[i].Nanos
			sum.BestNanos = min(sum.BestNanos, reply.Files[i].BestNanos)
		}
		plausible := sum.Calls > 0 && sum.BestNanos > 0 && sum.BestNanos <= float64(sum.Nanos)
		if !plausible {
			return nil, 0, errors.New("gave a time that cannot be")
		}
		times = append(times, sum)
		totalNanos += float64(sum.Nanos)
	}
	return times, totalNanos, nil
}

// unitSyntax keeps a plugin's unit one word of a benchmark line.
var unitSyntax = regexp.MustCompile(`^[A-Za-z][\w/-]{0,39}$`)

// totals sums each per-call unit over the timed replies, and takes any other from the first reply that has it.
func (r *readings) totals() (map[results.Unit]float64, error) {
	totals := map[results.Unit]float64{}
	timed := r.timed()
	for _, reply := range slices.Concat([]*wire.TimeReply{r.cold}, r.warm, []*wire.TimeReply{r.last}) {
		for name, value := range reply.AllValues() {
			if !unitSyntax.MatchString(name) || math.IsNaN(value) || math.IsInf(value, 0) {
				return nil, fmt.Errorf("gave %v %q, which is no measurement", value, name)
			}
			unit := results.Unit(name)
			_, seen := totals[unit]
			counts := !seen
			if unit.PerCall() {
				counts = slices.Contains(timed, reply)
			}
			if counts {
				totals[unit] += max(0, value)
			}
		}
	}
	return totals, nil
}

// round keeps results files short.
func round(x float64) float64 { return math.Round(x*100) / 100 }
