package measure

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"time"

	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/harness/internal/series"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// A turn that waits for its core for loadedShare of its time has met another
// program, and not a chore of the kernel's. That is likely to work on for loadedSpell.
const loadedShare, loadedSpell = 0.25, time.Second

func newProcess(setUp time.Duration) *series.Process {
	return &series.Process{SetUp: setUp, Values: map[results.Unit]float64{}}
}

// timeCall makes a call on a quiet core, and returns its reply as a turn of the measured process.
func (b *Bench) timeCall(
	proc process.Conn, p *resolve.Plugin, measured *series.Process, call func() (*wire.TimeReply, error),
) (_ *series.Turn, err error) {
	var reply *wire.TimeReply
	// A program that the plugin has started would stay behind if the plugin moved.
	turn := &series.Turn{Gauge: b.Cores.Turn(proc, !p.Spawns, func() { reply, err = call() })}
	if err != nil {
		return nil, err
	}
	for _, f := range reply.Files {
		plausible := f.Calls > 0 && f.BestNanos > 0 && f.BestNanos <= float64(f.Nanos)
		if !plausible {
			return nil, errors.New("gave a time that cannot be")
		}
		turn.Files = append(turn.Files, series.Calls{Count: f.Calls, Nanos: float64(f.Nanos), Best: f.BestNanos})
	}
	if turn.Totals, err = readValues(reply, measured); err != nil {
		return nil, err
	}
	if turn.Waited() > series.Crowded {
		b.Cores.Leave()
	}
	if turn.Waited() > loadedShare {
		b.lastLoad = time.Now()
	}
	turn.Loaded = time.Since(b.lastLoad) < loadedSpell
	return turn, nil
}

// unitSyntax keeps a plugin's unit one word of a benchmark line.
var unitSyntax = regexp.MustCompile(`^[A-Za-z][\w/-]{0,39}$`)

// readValues returns a reply's totals of per-call units. Any other unit is of the
// whole process, and is the highest that a reply gives.
func readValues(reply *wire.TimeReply, measured *series.Process) (map[results.Unit]float64, error) {
	totals := map[results.Unit]float64{}
	for name, value := range reply.AllValues() {
		if !unitSyntax.MatchString(name) || math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, fmt.Errorf("gave %v %q, which is no measurement", value, name)
		}
		unit := results.Unit(name)
		if unit.PerCall() {
			totals[unit] = max(0, value)
		} else {
			measured.Values[unit] = max(measured.Values[unit], value)
		}
	}
	return totals, nil
}
