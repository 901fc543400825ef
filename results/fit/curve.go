package fit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/entrobench/entrobench/results"
)

// A Curve is one plugin's figure on one file, against prefix length or a parameter.
type Curve struct {
	Plugin string `json:"plugin"`
	File   string `json:"file"`
	// X and Y name the axes.
	X      string  `json:"x"`
	Y      string  `json:"y"`
	Points []Point `json:"points"`
	Fits   []*Fit  `json:"fits,omitempty"`
	// Limit is that of the closest fit that gives one.
	Limit *Parameter `json:"limit,omitempty"`
	// Truth is the entropy rate of generated data.
	Truth *float64 `json:"entropy_rate,omitempty"`
}

// A Point that is undersampled is left out of the fits, as is one that is not positive.
type Point struct {
	X            float64 `json:"x"`
	Y            float64 `json:"y"`
	Undersampled bool    `json:"undersampled,omitempty"`
}

// Curves gathers and fits the cells of a run that has Over set.
func Curves(r *results.Run) (curves []*Curve) {
	done := slices.DeleteFunc(slices.Clone(r.Cells), func(c *results.Cell) bool { return c.Status != results.OK })
	key := func(c *results.Cell) string {
		return family(c.Plugin, r.Over) + "\x00" + wholeName(c.File) + c.File.Kind
	}
	for _, cells := range results.GroupBy(done, key) {
		curve := &Curve{Plugin: family(cells[0].Plugin, r.Over), File: wholeName(cells[0].File), X: r.Over}
		for _, c := range cells {
			curve.add(c, r.Over)
		}
		if len(curve.Points) > 0 {
			curve.fit(r.Over, cells[0])
			curves = append(curves, curve)
		}
	}
	slices.SortStableFunc(curves, func(a, b *Curve) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Plugin, b.Plugin))
	})
	return curves
}

// family is a plugin's label with * for the value of the swept parameter.
func family(p *results.Plugin, swept string) string {
	setting := swept + "=" + p.Params[swept]
	return strings.NewReplacer(":"+setting, ":"+swept+"=*", ","+setting, ","+swept+"=*").Replace(p.Label)
}

func wholeName(f *results.File) string { return cmp.Or(f.PrefixOf, f.Name) }

func (curve *Curve) add(c *results.Cell, over string) {
	p := Point{X: float64(c.File.Symbols), Undersampled: c.Undersampled}
	if over == results.OverLength {
		curve.X = c.File.Kind + "s"
	} else {
		p.X, _ = strconv.ParseFloat(c.Plugin.Params[over], 64) // the command saw to it
	}
	if rate := c.BitsPerSymbol(); rate != nil {
		curve.Y, p.Y = "bits/"+c.File.Kind, *rate
	} else if len(c.Values) > 0 {
		curve.Y, p.Y = c.MainValue()
	} else {
		return
	}
	if c.File.Truth != nil && c.BitsPerSymbol() != nil {
		curve.Truth = c.File.Truth.Rate
	}
	curve.Points = append(curve.Points, p)
}

func (curve *Curve) fit(over string, like *results.Cell) {
	slices.SortFunc(curve.Points, func(a, b Point) int { return cmp.Compare(a.X, b.X) })
	var xs, ys []float64
	for _, p := range curve.Points {
		if p.Used() {
			xs, ys = append(xs, p.X), append(ys, p.Y)
		}
	}
	var forms []form
	_, blocks := like.Values["block_entropy"]
	switch {
	case over == results.OverLength && like.BitsPerSymbol() != nil:
		forms = rateForms
	case over == results.OverLength && curve.Y == "length":
		forms = repeatForms
	case blocks:
		forms = blockForms
	}
	closest := 1.0
	for _, f := range forms {
		fit := f.fit(xs, ys)
		curve.Fits = append(curve.Fits, fit)
		if fit.Limit != nil && fit.RMS < closest {
			curve.Limit, closest = fit.Limit, fit.RMS
		}
	}
}

// Used reports whether fits use the point.
func (p Point) Used() bool { return !p.Undersampled && p.X > 0 && p.Y > 0 }
