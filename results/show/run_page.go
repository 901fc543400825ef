package show

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

func (r run) picture(p *page) {
	for _, d := range r.datasets {
		p.Views = append(p.Views, p.view(d))
	}
	for _, v := range r.sweepViews() {
		p.Curves.Add(v.chart(p), v.table())
	}
	p.addOrigin(r.Run)
}

func (p *page) view(d *results.Dataset) *doc.View {
	name := when(p.source != "", p.source+": ") + d.Label() + when(d.Kind != "byte", " by "+d.Kind)
	v := &doc.View{Name: doc.Private(name), Kind: d.Kind, Ranking: ranking(d), Choice: linkChoice(d)}
	for _, direction := range []results.Direction{results.Decode, results.Encode} {
		c := p.tradeoffChart(d, direction)
		if len(c.Series) > 0 {
			v.Tradeoff = append(v.Tradeoff, c)
		}
	}
	v.Limit.Add(p.gapChart(d), slices.Concat(perRecord(d), estimates(d), accuracy(d))...)
	for _, c := range p.errorCharts(d) {
		v.Limit.Add(c)
	}
	addCells(v, d)
	return v
}

func addCells(v *doc.View, d *results.Dataset) {
	fileIndex := map[string]int{}
	for i, f := range d.Files {
		fileIndex[f.Name] = i
		v.Files = append(v.Files, doc.Private(f.Name))
	}
	for i, t := range allTotals(d) {
		v.Plugins = append(v.Plugins, doc.Private(label(t.Plugin)))
		for _, c := range t.Cells {
			encode, decode := cellSpeeds(c)
			notes := append(slices.Clip(c.Notes), namedValues(c.Values))
			remark := strings.TrimSuffix(c.Error+strings.Join(notes, "; "), "; ")
			v.Cells = append(v.Cells, doc.Cell{
				Plugin:        i,
				File:          fileIndex[c.File.Name],
				Status:        standing(c),
				Bytes:         encodedBytes(c),
				BitsPerSymbol: c.BitsPerSymbol(),
				Encode:        typical(encode),
				Decode:        typical(decode),
				MemoryBytes:   whole(c.PeakBytes()),
				Remark:        doc.Private(remark),
			})
		}
	}
}

// tradeoffChart plots size against speed in one direction.
func (p *page) tradeoffChart(d *results.Dataset, direction results.Direction) *doc.Chart {
	title := fmt.Sprintf("%s: size against %s speed", d.Label(), direction)
	title += when(d.MixedMachines, ", from different machines: speeds do not compare")
	x := logAxis(direction.String() + " speed, MB/s" + higherIsBetter)
	c := newChart(title, x, linearAxis("bits/"+d.Kind+lowerIsBetter))
	c.Caption = doc.Private(implementations(pluginsOf(d.Coders)))

	mixed := mixedFamilies(pluginsOf(d.Coders), library)
	front := &doc.Series{Name: "Pareto front", Style: doc.Neutral, Guide: true}
	for _, t := range d.Coders {
		s, optimal := speedIn(t, direction)
		if t.Rank == 0 || s == nil || t.BitsPerSymbol == nil {
			continue
		}
		at := doc.Point{X: s.Typical(), Y: *t.BitsPerSymbol, Label: doc.Private(label(t.Plugin)), Front: optimal}
		if !s.Few {
			lo, hi := s.Interval()
			at.Span = &[2]float64{lo, hi}
		}
		p.levelSeries(c, t.Plugin, mixed).LineTo(at)
		if optimal {
			front.Points = append(front.Points, doc.Point{X: at.X, Y: at.Y})
		}
	}
	if len(front.Points) > 1 {
		c.Series = append(c.Series, front)
	}
	if d.Known && d.Limit != nil {
		c.AddRule("true cost", *d.Limit)
	}
	for _, t := range d.Estimators {
		if t.BitsPerSymbol != nil && !t.Undersampled && t.Cells[0].Comparable() {
			c.AddRule(t.Plugin.Label+" ("+meaning(t.Kind, false)+")", *t.BitsPerSymbol)
		}
	}
	return c
}

// levelSeries returns the line that joins a plugin to the other levels of the same
// implementation. Its name has the library if the family is one of the mixed.
func (p *page) levelSeries(c *doc.Chart, plugin *results.Plugin, mixed map[string]bool) *doc.Series {
	key := styleKey{family: family(plugin.Label)}
	if mixed[key.family] {
		key.library = library(plugin)
	}
	name := key.family + when(key.library != "", " ("+key.library+")") + spawnMark(plugin.Spawns)
	return c.Named(name, p.styleOf(key))
}

// speedIn returns a total's speed in a direction, and whether that puts it on the Pareto front.
func speedIn(t *results.Total, d results.Direction) (s *results.Speed, optimal bool) {
	if d == results.Encode {
		return t.Encode, t.ParetoEncode
	}
	return t.Decode, t.ParetoDecode
}

// gapChart shows estimators too where the truth is known.
func (p *page) gapChart(d *results.Dataset) *doc.Chart {
	limit := "the shortest code found"
	totals := d.Coders
	if d.Known {
		limit = "the true cost"
		totals = allTotals(d)
	}
	c := newRowChart(d.Label()+": distance from "+limit, "bits/"+d.Kind+" above it (nearer 0 is better)", limit)
	c.Caption = doc.Private(implementations(pluginsOf(totals)))
	for _, t := range totals {
		if t.Gap != nil {
			name := t.Plugin.Label + when(t.Plugin.Estimator, " ("+meaning(t.Kind, t.Undersampled)+")")
			c.AddRow(name, p.familySeries(c, t.Plugin.Label), *t.Gap, &[2]float64{0, *t.Gap})
		}
	}
	return c
}

var sizeArgument = regexp.MustCompile(`[:,]size=\w+`)

// errorCharts has a chart for each source whose sizes were swept.
func (p *page) errorCharts(d *results.Dataset) (charts []*doc.Chart) {
	x := logAxis("sample size, " + d.Kind + "s")
	y := logAxis("rms error, bits/" + d.Kind + lowerIsBetter)
	accuracies := d.Accuracies()
	slices.SortStableFunc(accuracies, func(a, b results.Accuracy) int { return cmp.Compare(a.Symbols, b.Symbols) })
	bySource := map[string]*doc.Chart{}
	for _, a := range accuracies {
		source := sizeArgument.ReplaceAllString(a.Source, "")
		c := bySource[source]
		if c == nil {
			c = newChart(fmt.Sprintf("%s: error against the true rate, over %d seeds", source, a.Seeds), x, y)
			bySource[source] = c
			charts = append(charts, c)
		}
		if a.RMS > 0 && a.Symbols > 0 {
			c.Named(a.Plugin, p.style(a.Plugin)).LineTo(doc.Point{X: float64(a.Symbols), Y: a.RMS})
		}
	}
	for _, c := range charts {
		nameLineEnds(c)
	}
	return charts
}

// nameLineEnds tells apart a plugin's settings, which share a style.
func nameLineEnds(c *doc.Chart) {
	for _, s := range c.Series {
		s.Points[len(s.Points)-1].Label = s.Name
	}
}
