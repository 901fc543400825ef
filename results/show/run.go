package show

import (
	"fmt"
	"slices"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// Run shows a run's ranking.
func Run(r *results.Run) Subject { return newRun(r) }

type run struct {
	*results.Run
	datasets []*results.Dataset
	needs    *results.Needs
}

func newRun(r *results.Run) run { return run{Run: r, datasets: r.Summarize()} }

func (r run) document() doc.Document {
	return doc.Document{
		Sections: r.sections,
		Data:     r.data,
		Rows:     r.rows,
		Cases:    r.cases,
		Page:     pageOf(r),
		Bench:    r.Write,
	}
}

func (r run) sections(wide bool) (all []doc.Section) {
	for _, d := range r.datasets {
		all = append(all, ranking(d))
		all = append(all, perRecord(d)...)
		all = append(all, estimates(d)...)
		all = append(all, accuracy(d)...)
		if wide {
			all = append(all, cellTable(d))
		} else if !d.Swept {
			all = append(all, byFile(d)...)
		}
	}
	for _, v := range r.sweepViews() {
		all = append(all, v.table())
	}
	if r.needs != nil {
		for _, d := range r.datasets {
			all = append(all, choice(d, *r.needs))
		}
	}
	all = append(all, remarks(r.Cells, wide)...)
	if line := busyLine(r.Disturbance()); line != "" {
		all = append(all, doc.Section{Title: line})
	}
	if r.Shard != nil {
		title := fmt.Sprintf("This is shard %d/%d. entrobench merge joins the shards.", r.Shard.Number, r.Shard.Of)
		all = append(all, doc.Section{Title: title})
	}
	if len(r.Cells) < r.Planned {
		title := fmt.Sprintf("The run is unfinished: it has %d of %s.", len(r.Cells), plural(r.Planned, "cell"))
		all = append(all, doc.Section{Title: title})
	}
	return all
}

// busyLine says what disturbed the run, or is "" if nothing did. d may be nil.
func busyLine(d *results.Disturbance) string {
	if d == nil || !d.Busy {
		return ""
	}
	line := fmt.Sprintf("The machine was busy: %.0f%% of turns were disturbed", 100*d.NoisyTurns)
	line += when(d.Waited >= 0.005, fmt.Sprintf(", and coders waited for a core %.0f%% of the time", 100*d.Waited))
	line += when(d.CPUQuota > 0, fmt.Sprintf(", under a quota of %.3g cores", d.CPUQuota))
	return line + "."
}

func (r run) cases() (cases []doc.Case) {
	for _, c := range r.Cells {
		test := doc.Case{Class: c.Plugin.Label, Name: fileLabel(c.Key()), Reason: c.Error}
		switch c.Status {
		case results.Failed:
			test.Status = doc.Failed
		case results.Skipped:
			test.Status = doc.Skipped
		}
		cases = append(cases, test)
	}
	return cases
}

func allTotals(d *results.Dataset) []*results.Total { return slices.Concat(d.Coders, d.Estimators) }
