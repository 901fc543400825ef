package show

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/fit"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// Curves shows the points and fits of a run that has Over set.
func Curves(r *results.Run) Subject { return newCurves(r) }

type curves struct {
	*results.Run
	all []*fit.Curve
}

func newCurves(r *results.Run) curves { return curves{r, fit.Curves(r)} }

func (c curves) document() doc.Document {
	return doc.Document{
		Sections: c.sections,
		Data:     c.data,
		Rows:     c.rows,
		Page:     pageOf(c),
		Bench:    c.Write,
	}
}

func (c curves) sections(wide bool) (all []doc.Section) {
	for _, curve := range c.all {
		all = append(all, pointTable(curve))
		if len(curve.Fits) > 0 {
			all = append(all, fitTable(curve))
		}
	}
	if note := librariesNote(c.Plugins()); note != "" {
		all = append(all, doc.Section{Notes: []string{note}})
	}
	return append(all, remarks(c.Cells, wide)...)
}

func curveTitle(c *fit.Curve) string { return c.Plugin + " on " + c.File }

// pointTable gives each point, and how far it is off each fit.
func pointTable(c *fit.Curve) doc.Section {
	s := doc.Section{Title: curveTitle(c), Header: []string{c.X, c.Y, ""}, Words: []int{2}}
	for _, f := range c.Fits {
		s.Header = append(s.Header, "off "+f.Name)
	}
	for _, p := range c.Points {
		row := []string{humanize.Commaf(p.X), fmt.Sprintf("%.4f", p.Y), when(p.Undersampled, "undersampled")}
		for _, f := range c.Fits {
			residual := ""
			if p.Used() && f.Params != nil {
				residual = fmt.Sprintf("%+.2f%%", 100*(p.Y/f.At(p.X)-1))
			}
			row = append(row, residual)
		}
		s.AddRow(row...)
	}
	s.DropEmptyColumns()
	return s
}

func fitTable(c *fit.Curve) doc.Section {
	const limitIndex = 2 // the limit follows the factor and the exponent
	s := doc.Section{Header: []string{"fit", "form", "parameters", "residual"}, Words: []int{0, 1, 2}}
	for _, f := range c.Fits {
		var params []string
		for i, p := range f.Params {
			if i < limitIndex || f.Limit != nil {
				params = append(params, fmt.Sprintf("%s=%.4g±%.2g", p.Name, p.Value, p.Uncertainty))
			}
		}
		if params != nil {
			s.AddRow(f.Name, f.Form, strings.Join(params, "  "), fmt.Sprintf("%.2f%%", 100*f.RMS))
		}
		s.NoteIf(f.Declined != "", f.Name+" gives no limit: "+f.Declined)
	}
	if c.Limit != nil {
		const text = "extrapolated: %.4f ± %.4f %s. It is an estimate, and holds only if the form does"
		s.Note(fmt.Sprintf(text, c.Limit.Value, c.Limit.Uncertainty, c.Y))
	}
	if c.Truth != nil {
		s.Note(fmt.Sprintf("true entropy rate: %.4f %s", *c.Truth, c.Y))
	}
	return s
}

func (c curves) data() any {
	data := newData()
	data.Add("run", c.Header)
	data.Add("curves", c.all)
	data.Add("cells", cellRecords(c.Cells))
	return data
}

func (c curves) rows() (rows []doc.Record) {
	for _, curve := range c.all {
		for _, p := range curve.Points {
			var row doc.Record
			row.Add("plugin", curve.Plugin)
			row.Add("file", curve.File)
			row.Add("x_name", curve.X)
			row.Add("y_name", curve.Y)
			row.Add("x", p.X)
			row.Add("y", p.Y)
			row.AddOptional("undersampled", p.Undersampled)
			rows = append(rows, row)
		}
	}
	return rows
}

func (c curves) picture(p *page) {
	for _, curve := range c.all {
		table := fitTable(curve)
		table.Title = curveTitle(curve)
		p.Curves.Add(c.chart(curve, p.style(curve.Plugin)), table)
	}
	p.Curves.Sections = append(p.Curves.Sections, remarks(c.Cells, true)...)
	p.addOrigin(c.Run)
}

func (c curves) chart(curve *fit.Curve, style int) *doc.Chart {
	x := doc.Axis{Label: doc.Private(curve.X), Log: c.Over == results.OverLength}
	y := linearAxis(curve.Y + when(strings.HasPrefix(curve.Y, "bits/"), lowerIsBetter))
	chart := newChart(curveTitle(curve), x, y)
	for _, p := range curve.Points {
		s := chart.Named(curve.Plugin, style)
		if p.Undersampled {
			s = chart.Named("undersampled", doc.Neutral)
		}
		s.Points = append(s.Points, doc.Point{X: p.X, Y: p.Y})
	}
	for i, f := range curve.Fits {
		if f.Params != nil {
			s := chart.Named(f.Name+": "+f.Form, style+1+i)
			s.Guide = true
			s.Points = trace(f, curve.Points)
		}
	}
	if curve.Limit != nil {
		chart.AddRule("extrapolated (estimate)", curve.Limit.Value)
	}
	if curve.Truth != nil {
		chart.AddRule("true rate", *curve.Truth)
	}
	return chart
}

// trace follows a fit across the points that it used, in even steps of log x.
func trace(f *fit.Fit, points []fit.Point) (line []doc.Point) {
	const steps = 40
	used := slices.DeleteFunc(slices.Clone(points), func(p fit.Point) bool { return !p.Used() })
	first, last := used[0].X, used[len(used)-1].X
	for step := range steps + 1 {
		x := first * math.Pow(last/first, float64(step)/steps)
		line = append(line, doc.Point{X: x, Y: f.At(x)})
	}
	return line
}
