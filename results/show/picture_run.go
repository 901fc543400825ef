package show

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/entrobench/entrobench/results"
)

// A view is one dataset of one run.
type view struct {
	Name     private   `json:"name"`
	Kind     string    `json:"kind"`
	Tradeoff []*chart  `json:"tradeoff"`
	Ranking  []sheet   `json:"ranking"`
	Options  []option  `json:"options"`
	Limit    panel     `json:"limit"`
	Plugins  []private `json:"plugins"`
	Files    []private `json:"files"`
	// Cells has rows of plugin, file, status, bytes, bits per symbol, encode and
	// decode speed, memory and remark. The first two are places in the lists above.
	Cells [][]any `json:"cells"`
}

type option struct {
	results.Option
	Plugin private `json:"plugin"`
}

func (r run) picture(p *page) {
	for _, d := range r.datasets {
		v := &view{Name: private(when(p.source != "", p.source+": ") + d.Name + when(d.Kind != "byte", " by "+d.Kind)), Kind: d.Kind, Ranking: sheets(ranking(d))}
		for _, c := range []*chart{
			tradeoff(p, d, "decode", func(t *results.Total) (*results.Speed, bool) { return t.Decode, t.ParetoDecode }),
			tradeoff(p, d, "encode", func(t *results.Total) (*results.Speed, bool) { return t.Encode, t.ParetoEncode }),
		} {
			if len(c.Series) > 0 {
				v.Tradeoff = append(v.Tradeoff, c)
			}
		}
		for _, o := range d.Choose(results.Needs{}) {
			v.Options = append(v.Options, option{o, private(o.Plugin + when(o.Spawns, " †"))})
		}
		v.Limit = panel{slices.Concat(gaps(p, d), errorCharts(p, d)), sheets(slices.Concat(estimates(d), accuracy(d))...)}
		v.addCells(d)
		p.Views = append(p.Views, v)
	}
	p.addOrigin(r.Run)
}

func (v *view) addCells(d *results.Dataset) {
	places := map[string]int{}
	for i, f := range d.Files {
		v.Files, places[f.Name] = append(v.Files, private(f.Name)), i
	}
	for i, t := range slices.Concat(d.Coders, d.Estimators) {
		v.Plugins = append(v.Plugins, private(label(t.Plugin)))
		for _, c := range t.Cells {
			f := newCellFigures(c)
			remark := c.Error + strings.Join(append(slices.Clip(c.Notes), values(c.Values)), "; ")
			v.Cells = append(v.Cells, []any{i, places[c.File.Name], standing(c), f.EncodedBytes, f.BitsPerSymbol, f.Encode, f.Decode, f.PeakBytes, private(strings.TrimSuffix(remark, "; "))})
		}
	}
}

func tradeoff(p *page, d *results.Dataset, verb string, speed func(*results.Total) (_ *results.Speed, optimal bool)) *chart {
	c := &chart{
		Title: private(d.Name + ": size against " + verb + " speed" + when(d.MixedMachines, ", from different machines: speeds do not compare")),
		X:     axis{Label: private(verb + " speed, MB/s" + higher), Log: true}, Y: axis{Label: private("bits/" + d.Kind + lower)},
	}
	c.Caption = private(implementations(pluginsOf(d.Coders)))
	front := &series{Name: "Pareto front", Style: neutral, Guide: true}
	for _, t := range d.Coders {
		s, optimal := speed(t)
		if t.Rank == 0 || s == nil || t.BitsPerSymbol == nil {
			continue
		}
		at := point{X: s.Typical(), Y: *t.BitsPerSymbol, Label: private(label(t.Plugin)), Front: optimal}
		if lo, hi := s.Interval(); !s.Few {
			at.Span = &[2]float64{lo, hi}
		}
		own := c.series(private(family(t.Plugin.Label)+when(t.Plugin.Spawns, " †")), p.style(t.Plugin.Label))
		if own.Line, own.Points = true, append(own.Points, at); optimal {
			front.Points = append(front.Points, point{X: at.X, Y: at.Y})
		}
	}
	if len(front.Points) > 1 {
		c.Series = append(c.Series, front)
	}
	if d.Known && d.Limit != nil {
		c.Rules = append(c.Rules, rule{Label: "true cost", At: *d.Limit})
	}
	for _, t := range d.Estimators {
		if t.BitsPerSymbol != nil && !t.Undersampled && t.Cells[0].Comparable() {
			c.Rules = append(c.Rules, rule{Label: private(t.Plugin.Label + " (" + meaning(t.Kind, false) + ")"), At: *t.BitsPerSymbol})
		}
	}
	return c
}

// gaps shows estimators too where the truth is known.
func gaps(p *page, d *results.Dataset) []*chart {
	limit, totals := "the shortest code found", d.Coders
	if d.Known {
		limit, totals = "the true cost", slices.Concat(d.Coders, d.Estimators)
	}
	c := &chart{
		Title: private(d.Name + ": distance from " + limit), Rules: []rule{{Label: private(limit), Upright: true}},
		X: axis{Label: private("bits/" + d.Kind + " above it (nearer 0 is better)")},
	}
	c.Caption = private(implementations(pluginsOf(totals)))
	for _, t := range totals {
		if t.Gap != nil {
			name := t.Plugin.Label + when(t.Plugin.Estimator, " ("+meaning(t.Kind, t.Undersampled)+")")
			c.addRow(name, c.series(private(family(t.Plugin.Label)), p.style(t.Plugin.Label)), *t.Gap, &[2]float64{0, *t.Gap})
		}
	}
	if len(c.Series) == 0 {
		return nil
	}
	return []*chart{c}
}

// errorCharts has a chart for each source whose sizes were swept.
func errorCharts(p *page, d *results.Dataset) (charts []*chart) {
	bySource := map[string]*chart{}
	all := d.Accuracies()
	slices.SortStableFunc(all, func(a, b results.Accuracy) int { return cmp.Compare(a.Symbols, b.Symbols) })
	for _, a := range all {
		source := sizeArg.ReplaceAllString(a.Source, "")
		if bySource[source] == nil {
			bySource[source] = &chart{
				Title: private(fmt.Sprintf("%s: error against the true rate, over %d seeds", source, a.Seeds)),
				X:     axis{Label: private("sample size, " + d.Kind + "s"), Log: true}, Y: axis{Label: private("rms error, bits/" + d.Kind + lower), Log: true},
			}
			charts = append(charts, bySource[source])
		}
		if a.RMS > 0 && a.Symbols > 0 {
			own := bySource[source].series(private(a.Plugin), p.style(a.Plugin))
			own.Line, own.Points = true, append(own.Points, point{X: float64(a.Symbols), Y: a.RMS})
		}
	}
	for _, c := range charts {
		c.labelEnds()
	}
	return charts
}

var sizeArg = regexp.MustCompile(`[:,]size=\w+`)
