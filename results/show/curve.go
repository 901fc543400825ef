package show

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/fit"
)

// Curves shows the points and fits of a run that has Over set.
func Curves(r *results.Run) Subject { return curves{r, fit.Curves(r)} }

type curves struct {
	*results.Run
	all []*fit.Curve
}

func (c curves) sections(wide bool) (all []section) {
	for _, curve := range c.all {
		all = append(all, points(curve))
		if len(curve.Fits) > 0 {
			all = append(all, fits(curve))
		}
	}
	var libraries section
	if libraries.noteImplementations(c.Plugins()); len(libraries.notes) > 0 {
		all = append(all, libraries)
	}
	return append(all, remarks(c.Cells, wide)...)
}

func points(c *fit.Curve) section {
	s := section{title: c.Plugin + " on " + c.File, header: []string{c.X, c.Y, ""}, words: []int{2}}
	for _, fit := range c.Fits {
		s.header = append(s.header, "off "+fit.Name)
	}
	for _, p := range c.Points {
		row := []string{humanize.Commaf(p.X), fmt.Sprintf("%.4f", p.Y), when(p.Undersampled, "undersampled")}
		for _, fit := range c.Fits {
			if row = append(row, ""); p.Used() && fit.Params != nil {
				row[len(row)-1] = fmt.Sprintf("%+.2f%%", 100*(p.Y/fit.At(p.X)-1))
			}
		}
		s.rows = append(s.rows, row)
	}
	s.dropEmptyColumns()
	return s
}

func parameter(p fit.Parameter) string {
	return fmt.Sprintf("%s=%.4g±%.2g", p.Name, p.Value, p.Uncertainty)
}

func fits(c *fit.Curve) section {
	s := section{header: []string{"fit", "form", "parameters", "residual"}, words: []int{0, 1, 2}}
	for _, fit := range c.Fits {
		var params []string
		for i, p := range fit.Params {
			if i < 2 || fit.Limit != nil {
				params = append(params, parameter(p))
			}
		}
		if params != nil {
			s.rows = append(s.rows, []string{fit.Name, fit.Form, strings.Join(params, "  "), fmt.Sprintf("%.2f%%", 100*fit.RMS)})
		}
		s.note(fit.Declined != "", fit.Name+" gives no limit: "+fit.Declined)
	}
	if c.Limit != nil {
		s.note(true, fmt.Sprintf("extrapolated: %.4f ± %.4f %s. It is an estimate, and holds only if the form does", c.Limit.Value, c.Limit.Uncertainty, c.Y))
	}
	s.note(c.Truth != nil, "true entropy rate: "+optional("%.4f ", c.Truth)+c.Y)
	return s
}

func (c curves) document() any {
	return struct {
		Schema int            `json:"schema"`
		Run    results.Header `json:"run"`
		Curves []*fit.Curve   `json:"curves"`
		Cells  []cellFigures  `json:"cells"`
	}{schema, c.Header, c.all, allFigures(c.Cells)}
}

func (c curves) rows() any {
	type row struct {
		Plugin string `json:"plugin"`
		File   string `json:"file"`
		X      string `json:"x_name"`
		Y      string `json:"y_name"`
		fit.Point
	}
	var rows []row
	for _, curve := range c.all {
		for _, p := range curve.Points {
			rows = append(rows, row{curve.Plugin, curve.File, curve.X, curve.Y, p})
		}
	}
	return rows
}
