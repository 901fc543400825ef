package show

import (
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// A pictured subject has charts.
type pictured interface {
	Subject
	// picture adds to a page, which several subjects may share.
	picture(p *page)
}

// A page is a doc.Page in the making.
type page struct {
	doc.Page
	source string // the file being pictured, if there are several
	styles map[styleKey]int
}

// A styleKey is a family, and one of its libraries if a chart has to tell those apart.
type styleKey struct{ family, library string }

func pageOf(s pictured) func() *doc.Page {
	return func() *doc.Page {
		p := &page{styles: map[styleKey]int{}}
		s.picture(p)
		return &p.Page
	}
}

// style gives a plugin the same colour and shape in every chart.
func (p *page) style(label string) int { return p.styleOf(styleKey{family: family(label)}) }

func (p *page) styleOf(key styleKey) int {
	if _, known := p.styles[key]; !known {
		p.styles[key] = len(p.styles)
	}
	return p.styles[key]
}

// familySeries returns the series in a chart that a plugin shares with its family.
func (p *page) familySeries(c *doc.Chart, label string) *doc.Series {
	return c.Named(family(label), p.style(label))
}

// The ends of axis labels.
const (
	lowerIsBetter  = " (lower is better)"
	higherIsBetter = " (higher is better)"
)

func linearAxis(label string) doc.Axis { return doc.Axis{Label: doc.Private(label)} }
func logAxis(label string) doc.Axis    { return doc.Axis{Label: doc.Private(label), Log: true} }

func newChart(title string, x, y doc.Axis) *doc.Chart {
	return &doc.Chart{Title: doc.Private(title), X: x, Y: y}
}

// newRowChart makes a chart of named rows, with an upright rule at 0.
func newRowChart(title, xLabel, zeroLabel string) *doc.Chart {
	c := newChart(title, linearAxis(xLabel), doc.Axis{})
	c.Rules = []doc.Rule{{Label: doc.Private(zeroLabel), Upright: true}}
	return c
}

func newChangeChart(title string) *doc.Chart {
	return newRowChart(title, "change in size, time or memory, %"+lowerIsBetter, "no change")
}

// addChange adds a row for a relative change, and for its interval if low and high are not nil.
func (p *page) addChange(c *doc.Chart, plugin, file, metric string, change float64, low, high *float64) {
	const mostRows = 40 // more are not readable, and the worst come first
	if len(c.Y.Names) == mostRows {
		return
	}
	var span *[2]float64
	if low != nil {
		span = &[2]float64{100 * *low, 100 * *high}
	}
	c.AddRow(plugin+", "+file+": "+metric, p.familySeries(c, plugin), 100*change, span)
}
