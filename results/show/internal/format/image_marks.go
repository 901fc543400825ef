package format

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// marks is the plot.Plotter of a chart's series, rules and labels.
type marks struct{ *doc.Chart }

func (m marks) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	for _, s := range m.Series {
		drawSeries(c, s, x, y)
	}
	for _, r := range m.Rules {
		if r.Upright {
			c.StrokeLine2(ruleStyle, x(r.At), c.Min.Y, x(r.At), c.Max.Y)
		} else {
			c.StrokeLine2(ruleStyle, c.Min.X, y(r.At), c.Max.X, y(r.At))
		}
	}
	drawLabels(c, m.Chart, x, y)
}

func drawSeries(c draw.Canvas, s *doc.Series, x, y func(float64) vg.Length) {
	var line []vg.Point
	for _, p := range s.Points {
		place := vg.Point{X: x(p.X), Y: y(p.Y)}
		line = append(line, place)
		if p.Span != nil {
			c.StrokeLine2(lineStyle(s), x(p.Span[0]), place.Y, x(p.Span[1]), place.Y)
		}
		if !s.Guide {
			c.DrawGlyph(glyphStyle(s), place)
		}
	}
	if s.Guide || s.Line {
		c.StrokeLines(lineStyle(s), line)
	}
}

// drawLabels flips y both ways, since a canvas has its origin at the bottom and a frame at the top.
func drawLabels(c draw.Canvas, chart *doc.Chart, x, y func(float64) vg.Length) {
	f := frame{
		width:      float64(c.Size().X),
		height:     float64(c.Size().Y),
		x:          func(value float64) float64 { return float64(x(value) - c.Min.X) },
		y:          func(value float64) float64 { return float64(c.Max.Y - y(value)) },
		textWidth:  func(text doc.Private) float64 { return float64(smallText.Width(text.String())) },
		textHeight: float64(smallText.Font.Size) + 1,
	}
	offsets := placeLabels(chart, f)
	for i, l := range chartLabels(chart) {
		if offsets[i] == nil {
			continue
		}
		anchorX, anchorY := f.anchor(l)
		bottomLeft := vg.Point{
			X: c.Min.X + vg.Length(anchorX+offsets[i].Right),
			Y: c.Max.Y - vg.Length(anchorY+offsets[i].Down+f.textHeight),
		}
		c.FillText(smallText, bottomLeft, l.Text.String())
	}
}
