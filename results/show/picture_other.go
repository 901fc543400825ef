package show

import (
	"math"
	"strings"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/fit"
)

// mostRows keeps a chart of changes readable. They come worst first.
const mostRows = 40

func changeChart(title string) *chart {
	return &chart{Title: private(title), X: axis{Label: "change in size, time or memory, %" + lower}, Rules: []rule{{Label: "no change", Upright: true}}}
}

func (c check) picture(p *page) {
	all := changeChart("Changes against " + c.Gate.Base + ", with their intervals")
	for _, r := range c.allRows() {
		if r.minor || r.Change == nil || len(all.Y.Names) == mostRows {
			continue
		}
		var span *[2]float64
		if r.Low != nil {
			span = &[2]float64{100 * *r.Low, 100 * *r.High}
		}
		all.addRow(r.Plugin+", "+r.File+": "+r.Metric, all.series(private(family(r.Plugin)), p.style(r.Plugin)), 100**r.Change, span)
	}
	p.Changes.add(all, c.sections(true))
	p.addOrigin(c.Run)
}

func (p *panel) add(c *chart, sections []section) {
	if p.Sheets = append(p.Sheets, sheets(sections...)...); len(c.Series) > 0 {
		p.Charts = append(p.Charts, c)
	}
}

func (c comparison) picture(p *page) {
	c.pictureChanges(p)
	for i, r := range []*results.Run{c.Old, c.New} {
		p.source = []string{"old", "new"}[i]
		p.addOrigin(r)
	}
}

func (c comparison) pictureChanges(p *page) {
	all := changeChart("Changes between two runs. Sizes are exact; times are only indicative")
	for _, change := range c.Changes {
		add := func(metric string, ratio float64, span *[2]float64) {
			if len(all.Y.Names) < mostRows {
				plugin := change.Key.Plugin
				all.addRow(plugin+", "+fileLabel(change.Key)+": "+metric, all.series(private(family(plugin)), p.style(plugin)), 100*ratio, span)
			}
		}
		if change.Size != nil && change.Outcome != results.Same {
			add("size", *change.Size, nil)
		}
		for i, s := range []*results.SpeedChange{change.Encode, change.Decode} {
			if s == nil || change.Old.Machine.Type() != change.New.Machine.Type() {
				continue
			}
			span := &[2]float64{100 * (s.New.FastNanos/s.Old.SlowNanos - 1), 100 * (s.New.SlowNanos/s.Old.FastNanos - 1)}
			if s.Old.Few || s.New.Few {
				span = nil
			}
			add([]string{"encode time", "decode time"}[i], s.New.Nanos/s.Old.Nanos-1, span)
		}
	}
	p.Changes.add(all, c.sections(true))
}

func (c curves) picture(p *page) {
	for _, curve := range c.all {
		own := &chart{
			Title: private(curve.Plugin + " on " + curve.File),
			X:     axis{Label: private(curve.X), Log: c.Over == results.OverLength}, Y: axis{Label: private(curve.Y + when(strings.HasPrefix(curve.Y, "bits/"), lower))},
		}
		var used []fit.Point
		for _, at := range curve.Points {
			s := own.series(private(curve.Plugin), p.style(curve.Plugin))
			if at.Undersampled {
				s = own.series("undersampled", neutral)
			}
			if s.Points = append(s.Points, point{X: at.X, Y: at.Y}); at.Used() {
				used = append(used, at)
			}
		}
		for i, fit := range curve.Fits {
			const steps = 40
			for step := 0.0; step <= steps && fit.Params != nil; step++ {
				s, x := own.series(private(fit.Name+": "+fit.Form), p.style(curve.Plugin)+1+i), used[0].X*math.Pow(used[len(used)-1].X/used[0].X, step/steps)
				s.Guide, s.Points = true, append(s.Points, point{X: x, Y: fit.At(x)})
			}
		}
		if curve.Limit != nil {
			own.Rules = append(own.Rules, rule{Label: "extrapolated (estimate)", At: curve.Limit.Value})
		}
		if curve.Truth != nil {
			own.Rules = append(own.Rules, rule{Label: "true rate", At: *curve.Truth})
		}
		table := fits(curve)
		table.title = string(own.Title)
		p.Curves.add(own, []section{table})
	}
	p.Curves.Sheets = append(p.Curves.Sheets, sheets(remarks(c.Cells, true)...)...)
	p.addOrigin(c.Run)
}
