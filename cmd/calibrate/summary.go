package main

import (
	"fmt"
	"slices"

	"github.com/jedib0t/go-pretty/v6/table"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// summarize gives a Markdown table of how often each scenario failed the check.
func summarize(done []*trial) string {
	out := table.NewWriter()
	out.AppendHeader(table.Row{"Change", "Check fails (95% interval)", "Quiet", "Loaded", "Undecided", "Median s, quiet / loaded", "Sequential: p < 0.05", "and past the threshold"})
	keep := func(trials []*trial, wanted func(*trial) bool) []*trial {
		return slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return !wanted(t) })
	}
	row := func(doc string, trials []*trial) {
		failed := func(t *trial) bool { return t.Outcome.Failed }
		share := func(trials []*trial, event func(*trial) bool) string {
			if len(trials) == 0 {
				return ""
			}
			return fmt.Sprintf("%d/%d", len(keep(trials, event)), len(trials))
		}
		quiet, loaded := keep(trials, func(t *trial) bool { return !t.loaded }), keep(trials, func(t *trial) bool { return t.loaded })
		sequential := keep(trials, func(t *trial) bool { return t.sequential })
		lo, hi := binomialInterval(len(keep(trials, failed)), len(trials))
		out.AppendRow(table.Row{
			doc, fmt.Sprintf("%s (%.1f–%.1f%%)", share(trials, failed), 100*lo, 100*hi), share(quiet, failed), share(loaded, failed),
			share(trials, func(t *trial) bool { return t.Outcome.Undecided }),
			medianSeconds(quiet) + " / " + medianSeconds(loaded),
			share(sequential, func(t *trial) bool { return t.Outcome.Sequential }), share(sequential, func(t *trial) bool { return t.Outcome.SequentialPast }),
		})
	}
	row("**Identical or with an unrelated edit, in all**", keep(done, func(t *trial) bool { return t.base+t.head == "" && t.build != editedExe && !t.counted }))
	for _, s := range scenarios() {
		row(s.doc, keep(done, func(t *trial) bool { return t.scenario.name == s.name }))
	}
	return out.RenderMarkdown()
}

// binomialInterval is Clopper and Pearson's, at 95%.
func binomialInterval(events, trials int) (lo, hi float64) {
	k, n := float64(events), float64(trials)
	if hi = 1; k < n {
		hi = distuv.Beta{Alpha: k + 1, Beta: n - k}.Quantile(0.975)
	}
	if k > 0 {
		lo = distuv.Beta{Alpha: k, Beta: n - k + 1}.Quantile(0.025)
	}
	return lo, hi
}

func medianSeconds(trials []*trial) string {
	var seconds []float64
	for _, t := range trials {
		seconds = append(seconds, t.Outcome.Seconds)
	}
	if len(seconds) == 0 {
		return "–"
	}
	slices.Sort(seconds)
	return fmt.Sprintf("%.1f", stat.Quantile(0.5, stat.Empirical, seconds, nil))
}
