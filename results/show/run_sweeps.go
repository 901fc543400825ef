package show

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// A sweep is one dataset under workloads that differ in one thing, in rising order of that.
type sweep []*results.Dataset

// sweeps groups the datasets whose workloads are the same but for what place takes out and returns.
func (r run) sweeps(place func(*results.Workload) float64) (all []sweep) {
	type others struct {
		name, kind string
		workload   results.Workload
	}
	index := map[others]int{}
	for _, d := range r.datasets {
		key := others{d.Name, d.Kind, d.Workload}
		place(&key.workload)
		if _, seen := index[key]; !seen {
			index[key] = len(all)
			all = append(all, nil)
		}
		all[index[key]] = append(all[index[key]], d)
	}
	for _, s := range all {
		slices.SortFunc(s, func(a, b *results.Dataset) int { return cmp.Compare(place(new(a.Workload)), place(new(b.Workload))) })
	}
	return slices.DeleteFunc(all, func(s sweep) bool { return len(s) < 2 })
}

func takeBlock(w *results.Workload) float64 {
	block := w.Block
	w.Block = 0
	if block == 0 {
		return math.Inf(1)
	}
	return float64(block)
}

func takeThreads(w *results.Workload) float64 {
	threads := w.Threads
	w.Threads = 0
	return float64(threads)
}

// A sweepView is one figure of each coder along a sweep.
type sweepView struct {
	sweep
	title  string
	x, y   doc.Axis
	header func(results.Workload) string
	place  func(*results.Dataset) float64
	// figure returns nil if a total lacks it.
	figure func(*results.Total) *float64
	text   func(d *results.Dataset, t, first *results.Total) string
}

func (r run) sweepViews() (views []sweepView) {
	for _, s := range r.sweeps(takeBlock) {
		views = append(views, sizeByBlock(s))
	}
	for _, s := range r.sweeps(takeThreads) {
		if r.Timed() {
			views = append(views, speedByThreads(s, results.Encode), speedByThreads(s, results.Decode))
		}
	}
	return views
}

func sizeByBlock(s sweep) sweepView {
	rest := s[0].Workload
	rest.Block = 0
	return sweepView{
		sweep: s,
		title: fmt.Sprintf("%s: bits/%s against block size", rest.Qualify(s[0].Name), s[0].Kind),
		x:     logAxis("block size, bytes"),
		y:     linearAxis("bits/" + s[0].Kind + lowerIsBetter),
		header: func(w results.Workload) string {
			if w.Block == 0 {
				return "whole files"
			}
			return humanize.Comma(w.Block)
		},
		place: func(d *results.Dataset) float64 {
			largest := slices.MaxFunc(d.Files, func(a, b *results.File) int { return cmp.Compare(a.StandsFor(), b.StandsFor()) })
			return float64(cmp.Or(d.Workload.Block, largest.StandsFor(), 1))
		},
		figure: func(t *results.Total) *float64 { return t.BitsPerSymbol },
		text: func(d *results.Dataset, t, _ *results.Total) string {
			_, rate := sizeFigures(d, t)
			return rate
		},
	}
}

func speedByThreads(s sweep, direction results.Direction) sweepView {
	rest := s[0].Workload
	rest.Threads = 0
	figure := func(t *results.Total) *float64 {
		own, _ := speedIn(t, direction)
		return typical(own)
	}
	x := linearAxis("threads")
	for _, d := range s {
		x.Names = append(x.Names, doc.Private(fmt.Sprint(d.Workload.Threads)))
	}
	return sweepView{
		sweep:  s,
		title:  fmt.Sprintf("%s: %s MB/s against threads", rest.Qualify(s[0].Name), direction),
		x:      x,
		y:      logAxis(direction.String() + " speed, MB/s" + higherIsBetter),
		header: func(w results.Workload) string { return plural(w.Threads, "thread") },
		place:  func(d *results.Dataset) float64 { return float64(slices.Index(s, d)) },
		figure: figure,
		text: func(_ *results.Dataset, t, first *results.Total) string {
			own, _ := speedIn(t, direction)
			return speed(own) + when(t != first, fmt.Sprintf(" (%.1f×)", *figure(t) / *figure(first)))
		},
	}
}

// eachCoder gives the coders of the first workload, each with its total in every dataset. One that lacks the figure is nil.
func (v sweepView) eachCoder(each func(p *results.Plugin, totals []*results.Total)) {
	for _, first := range v.sweep[0].Coders {
		totals := make([]*results.Total, len(v.sweep))
		for i, d := range v.sweep {
			at := slices.IndexFunc(d.Coders, func(t *results.Total) bool { return t.Plugin.Label == first.Plugin.Label })
			if at >= 0 && v.figure(d.Coders[at]) != nil {
				totals[i] = d.Coders[at]
			}
		}
		each(first.Plugin, totals)
	}
}

func (v sweepView) table() doc.Section {
	s := doc.Section{Title: v.title, Header: []string{"coder"}, Words: []int{0}}
	for _, d := range v.sweep {
		s.Header = append(s.Header, v.header(d.Workload))
	}
	v.eachCoder(func(p *results.Plugin, totals []*results.Total) {
		row := []string{label(p)}
		for i, t := range totals {
			row = append(row, "-")
			if t != nil {
				row[i+1] = v.text(v.sweep[i], t, cmp.Or(totals...))
			}
		}
		s.AddRow(row...)
	})
	return s
}

func (v sweepView) chart(p *page) *doc.Chart {
	c := newChart(v.title, v.x, v.y)
	v.eachCoder(func(plugin *results.Plugin, totals []*results.Total) {
		for i, t := range totals {
			if t != nil {
				c.Named(label(plugin), p.style(plugin.Label)).LineTo(doc.Point{X: v.place(v.sweep[i]), Y: *v.figure(t)})
			}
		}
	})
	nameLineEnds(c)
	return c
}
