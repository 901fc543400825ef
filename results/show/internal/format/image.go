package format

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"math"

	"github.com/dustin/go-humanize"
	"github.com/jedib0t/go-pretty/v6/text"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// drawImage puts the main charts one above the other, on white.
func drawImage(p *doc.Page, newCanvas func(width, height vg.Length) vg.CanvasWriterTo) ([]byte, error) {
	const width, margin = 640, 10
	charts := mainCharts(p)
	if len(charts) == 0 {
		return nil, errors.New("these results have nothing to chart")
	}
	var top vg.Length
	for _, c := range charts {
		top += chartHeight(c)
	}
	canvas := newCanvas(width, top)
	whole := draw.New(canvas)
	whole.FillPolygon(color.White, []vg.Point{{}, {X: width}, {X: width, Y: top}, {Y: top}})
	for _, c := range charts {
		bottom := top - chartHeight(c)
		area := vg.Rectangle{
			Min: vg.Point{X: margin, Y: bottom + margin},
			Max: vg.Point{X: width - margin, Y: top - margin},
		}
		drawChart(draw.Canvas{Canvas: canvas, Rectangle: area}, c)
		top = bottom
	}
	var image bytes.Buffer
	_, err := canvas.WriteTo(&image)
	return image.Bytes(), err
}

// mainCharts returns those that say most, and no more than one image holds.
func mainCharts(p *doc.Page) []*doc.Chart {
	const most = 6
	var ofViews []*doc.Chart
	for _, v := range p.Views {
		if len(v.Tradeoff) > 0 {
			ofViews = append(ofViews, v.Tradeoff...)
		} else {
			ofViews = append(ofViews, v.Limit.Charts...)
		}
	}
	for _, charts := range [][]*doc.Chart{p.Changes.Charts, p.History, p.Curves.Charts, ofViews} {
		if len(charts) > 0 {
			return charts[:min(len(charts), most)]
		}
	}
	return nil
}

func chartHeight(c *doc.Chart) vg.Length {
	if c.Y.Names != nil {
		return vg.Length(90+15*len(c.Y.Names)) + captionHeight(c)
	}
	return 360 + captionHeight(c)
}

// caption is wrapped to the image's width.
func caption(c *doc.Chart) string { return text.WrapSoft(c.Caption.String(), 150) }

func captionHeight(c *doc.Chart) vg.Length {
	if c.Caption == "" {
		return 0
	}
	return smallText.Height(caption(c)) + 6
}

func drawChart(canvas draw.Canvas, c *doc.Chart) {
	const legendWidth = 130
	canvas.FillText(smallText, canvas.Min, caption(c))
	canvas = draw.Crop(canvas, 0, 0, captionHeight(c), 0)

	grid := plotter.NewGrid()
	grid.Vertical.Color = paleGrey
	grid.Horizontal.Color = paleGrey

	p := plot.New()
	p.Title.Text = c.Title.String()
	p.Title.TextStyle.Font = sans(12)
	p.Title.Padding = 8
	p.Add(grid, marks{c})
	x, y := dataRange(c)
	setAxis(&p.X, c.X, x)
	setAxis(&p.Y, c.Y, y)
	if c.Y.Names != nil { // named rows need no legend
		p.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
		p.Draw(canvas)
		return
	}
	p.Draw(draw.Crop(canvas, 0, -legendWidth, 0, 0))
	drawLegend(draw.Crop(canvas, canvas.Size().X-legendWidth+8, 0, 0, 0), c)
}

func drawLegend(canvas draw.Canvas, c *doc.Chart) {
	legend := plot.NewLegend()
	legend.Top = true
	legend.Left = true
	legend.YOffs = -24
	legend.TextStyle.Font = sans(9)
	// Entries move closer together when there are too many for the chart's height.
	legend.Padding = vg.Length(min(3, 280/float64(len(c.Series)+1)-10))
	for _, s := range c.Series {
		var key plot.Thumbnailer = &plotter.Scatter{GlyphStyle: glyphStyle(s)}
		if s.Guide {
			key = &plotter.Line{LineStyle: lineStyle(s)}
		}
		legend.Add(legendName(s), key)
	}
	legend.Draw(canvas)
}

// legendName shortens a name in the middle, since its end may hold the version that tells two lines apart.
func legendName(s *doc.Series) string {
	const head, tail = 12, 11
	name := []rune(s.Name.String())
	if len(name) <= head+1+tail {
		return string(name)
	}
	return string(name[:head]) + "…" + string(name[len(name)-tail:])
}

func setAxis(into *plot.Axis, a doc.Axis, data interval) {
	into.Label.Text = a.Label.String()
	into.Label.TextStyle.Font = sans(10)
	into.Tick.Label.Font = sans(9)
	const margin = 0.05
	shown := data.padded(a, margin)
	into.Min = shown.Min
	into.Max = shown.Max
	switch {
	case a.Names != nil:
		into.Tick.Marker = nameTicks(a)
	case a.Log:
		into.Scale = plot.LogScale{}
		into.Tick.Marker = logTicks(shown)
	}
}

// nameTicks names every row, but only about six places on an axis that has a label of its own.
func nameTicks(a doc.Axis) (ticks plot.ConstantTicks) {
	step := 1
	if a.Label != "" {
		step = len(a.Names)/6 + 1
	}
	for i, name := range a.Names {
		tick := plot.Tick{Value: float64(i)}
		if i%step == 0 {
			tick.Label = text.Snip(name.String(), 50, "…")
		}
		ticks = append(ticks, tick)
	}
	return ticks
}

// logTicks labels the powers of ten, and on a short axis their doubles and halves.
func logTicks(shown interval) (ticks plot.ConstantTicks) {
	short := shown.Max < 100*shown.Min
	for _, tick := range (plot.LogTicks{}).Ticks(shown.Min, shown.Max) {
		digit := fmt.Sprintf("%.0e", tick.Value)[0]
		if tick.Label != "" || short && (digit == '2' || digit == '5') {
			tick.Label = humanize.Commaf(math.Round(tick.Value*1e9) / 1e9)
		}
		ticks = append(ticks, tick)
	}
	return ticks
}
