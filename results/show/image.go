package show

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"io"
	"math"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/jedib0t/go-pretty/v6/text"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// mainCharts returns those that say most, and no more than one picture holds.
func (p *page) mainCharts() []*chart {
	const most = 6
	var views []*chart
	for _, v := range p.Views {
		if views = append(views, v.Tradeoff...); len(v.Tradeoff) == 0 {
			views = append(views, v.Limit.Charts...)
		}
	}
	for _, charts := range [][]*chart{p.Changes.Charts, p.History, p.Curves.Charts, views} {
		if len(charts) > 0 {
			return charts[:min(len(charts), most)]
		}
	}
	return nil
}

func writeSVG(w io.Writer, s pictured) error {
	image, err := drawImage(s, func(width, height vg.Length) vg.CanvasWriterTo { return vgsvg.New(width, height) })
	if err != nil {
		return err
	}
	_, err = w.Write(markSVG(image))
	return err
}

func writePNG(w io.Writer, s pictured) error {
	image, err := drawImage(s, func(width, height vg.Length) vg.CanvasWriterTo {
		return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(150))}
	})
	if err != nil {
		return err
	}
	_, err = w.Write(markPNG(image))
	return err
}

// drawImage puts the main charts one above the other, on white.
func drawImage(s pictured, newCanvas func(width, height vg.Length) vg.CanvasWriterTo) ([]byte, error) {
	const width, margin = 640, 10
	charts := newPage(s).mainCharts()
	if len(charts) == 0 {
		return nil, errors.New("these results have nothing to chart")
	}
	height := func(c *chart) vg.Length {
		if c.Y.Names != nil {
			return vg.Length(90+15*len(c.Y.Names)) + c.captionHeight()
		}
		return 360 + c.captionHeight()
	}
	var top vg.Length
	for _, c := range charts {
		top += height(c)
	}
	canvas := newCanvas(width, top)
	whole := draw.New(canvas)
	whole.FillPolygon(color.White, []vg.Point{{}, {X: width}, {X: width, Y: top}, {Y: top}})
	for _, c := range charts {
		c.draw(draw.Canvas{Canvas: canvas, Rectangle: vg.Rectangle{Min: vg.Point{X: margin, Y: top - height(c) + margin}, Max: vg.Point{X: width - margin, Y: top - margin}}})
		top -= height(c)
	}
	var image bytes.Buffer
	_, err := canvas.WriteTo(&image)
	return image.Bytes(), err
}

var (
	grey   = color.Gray{Y: 110}
	dashes = []vg.Length{4, 3}
	shapes = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.PyramidGlyph{}, draw.BoxGlyph{}, draw.CrossGlyph{}, draw.PlusGlyph{}}
)

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func look(style int) draw.GlyphStyle {
	if style == neutral {
		return draw.GlyphStyle{Color: grey, Radius: 3, Shape: draw.RingGlyph{}}
	}
	c := color.RGBA{A: 255}
	_, _ = fmt.Sscanf(palette[style%len(palette)], "#%02x%02x%02x", &c.R, &c.G, &c.B) // the palette is well formed
	return draw.GlyphStyle{Color: c, Radius: 3.2, Shape: shapes[style/len(palette)%len(shapes)]}
}

// captionLines breaks the caption to the picture's width.
func (c *chart) captionLines() string { return text.WrapSoft(c.Caption.String(), 150) }

func (c *chart) captionHeight() vg.Length {
	if c.Caption == "" {
		return 0
	}
	return smallText.Height(c.captionLines()) + 6
}

var smallText = draw.TextStyle{Color: color.Gray{Y: 50}, Font: sans(8), Handler: plot.DefaultTextHandler}

func (c *chart) draw(canvas draw.Canvas) {
	const legendWidth = 130
	canvas.FillText(smallText, canvas.Min, c.captionLines())
	canvas = draw.Crop(canvas, 0, 0, c.captionHeight(), 0)
	p, grid := plot.New(), plotter.NewGrid()
	p.Title.Text, p.Title.TextStyle.Font, p.Title.Padding = c.Title.String(), sans(12), 8
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 235}, color.Gray{Y: 235}
	p.Add(grid, marks{c})
	c.X.set(&p.X)
	if c.Y.set(&p.Y); c.Y.Names != nil {
		p.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
		p.Draw(canvas)
		return
	}
	legend := plot.NewLegend()
	legend.Top, legend.Left, legend.YOffs, legend.TextStyle.Font = true, true, -24, sans(9)
	legend.Padding = vg.Length(min(3, 280/float64(len(c.Series)+1)-10))
	for _, s := range c.Series {
		var key plot.Thumbnailer = &plotter.Scatter{GlyphStyle: look(s.Style)}
		if s.Guide {
			key = &plotter.Line{LineStyle: draw.LineStyle{Color: look(s.Style).Color, Width: 1, Dashes: dashes}}
		}
		legend.Add(text.Snip(s.Name.String(), 24, "…"), key)
	}
	p.Draw(draw.Crop(canvas, 0, -legendWidth, 0, 0))
	legend.Draw(draw.Crop(canvas, canvas.Size().X-legendWidth+8, 0, 0, 0))
}

// set gives an axis whose range is known its scale, labels and margins.
func (a axis) set(into *plot.Axis) {
	into.Label.Text, into.Label.TextStyle.Font, into.Tick.Label.Font = a.Label.String(), sans(10), sans(9)
	var ticks plot.ConstantTicks
	switch {
	case a.Names != nil:
		for i, name := range a.Names {
			if ticks = append(ticks, plot.Tick{Value: float64(i)}); a.Label == "" || i%(len(a.Names)/6+1) == 0 {
				ticks[i].Label = text.Snip(name.String(), 50, "…")
			}
		}
		into.Min, into.Max, into.Tick.Marker = -0.7, float64(len(a.Names))-0.3, ticks
	case a.Log:
		into.Min, into.Max, into.Scale = into.Min/1.5, into.Max*1.5, plot.LogScale{}
		for _, tick := range (plot.LogTicks{}).Ticks(into.Min, into.Max) {
			if first := fmt.Sprintf("%.0e", tick.Value)[0]; tick.Label != "" || into.Max < 100*into.Min && (first == '2' || first == '5') {
				tick.Label = humanize.Commaf(math.Round(tick.Value*1e9) / 1e9)
			}
			ticks = append(ticks, tick)
		}
		into.Tick.Marker = ticks
	default:
		margin := max((into.Max-into.Min)/20, 1e-3)
		into.Min, into.Max = into.Min-margin, into.Max+margin
	}
}

// marks draws a chart's series, rules and labels.
type marks struct{ *chart }

func (m marks) DataRange() (xmin, xmax, ymin, ymax float64) {
	var xs, ys plotter.Values
	for _, s := range m.Series {
		for _, at := range s.Points {
			if xs, ys = append(xs, at.X), append(ys, at.Y); at.Span != nil {
				xs = append(xs, at.Span[:]...)
			}
		}
	}
	for _, r := range m.Rules {
		if r.Upright {
			xs = append(xs, r.At)
		} else {
			ys = append(ys, r.At)
		}
	}
	if len(xs) == 0 {
		return 1, 1, 1, 1
	}
	return slices.Min(xs), slices.Max(xs), slices.Min(ys), slices.Max(ys)
}

func (m marks) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	var taken []vg.Rectangle
	// write tries the corners around a place, and gives up if all are taken.
	write := func(label private, at vg.Point) {
		size := vg.Point{X: smallText.Width(label.String()), Y: 9}
		for _, corner := range []vg.Point{{X: 5, Y: -size.Y - 2}, {X: 5, Y: 2}, {X: -size.X - 5, Y: 2}, {X: -size.X - 5, Y: -size.Y - 2}} {
			box := vg.Rectangle{Min: at.Add(corner), Max: at.Add(corner).Add(size)}
			if c.Contains(box.Min) && c.Contains(box.Max) && !slices.ContainsFunc(taken, func(o vg.Rectangle) bool {
				return box.Min.X < o.Max.X && o.Min.X < box.Max.X && box.Min.Y < o.Max.Y && o.Min.Y < box.Max.Y
			}) {
				c.FillText(smallText, box.Min, label.String())
				taken = append(taken, box)
				return
			}
		}
	}
	var labelled []point
	for _, s := range m.Series {
		var line []vg.Point
		stroke := draw.LineStyle{Color: look(s.Style).Color, Width: 1}
		for _, at := range s.Points {
			place := vg.Point{X: x(at.X), Y: y(at.Y)}
			if line = append(line, place); at.Span != nil {
				c.StrokeLine2(stroke, x(at.Span[0]), place.Y, x(at.Span[1]), place.Y)
			}
			if !s.Guide {
				c.DrawGlyph(look(s.Style), place)
				labelled, taken = append(labelled, at), append(taken, vg.Rectangle{Min: place.Sub(vg.Point{X: 3, Y: 3}), Max: place.Add(vg.Point{X: 3, Y: 3})})
			}
		}
		if s.Guide {
			stroke.Dashes = dashes
		}
		if s.Guide || s.Line {
			c.StrokeLines(stroke, line)
		}
	}
	for _, r := range m.Rules {
		if stroke := (draw.LineStyle{Color: grey, Width: 0.7, Dashes: []vg.Length{1, 2}}); r.Upright {
			c.StrokeLine2(stroke, x(r.At), c.Min.Y, x(r.At), c.Max.Y)
		} else {
			c.StrokeLine2(stroke, c.Min.X, y(r.At), c.Max.X, y(r.At))
			write(r.Label, vg.Point{X: c.Max.X, Y: y(r.At)})
		}
	}
	for _, front := range []bool{true, false} {
		for _, at := range labelled {
			if at.Label != "" && at.Front == front && (front || len(labelled) <= 20) {
				write(at.Label, vg.Point{X: x(at.X), Y: y(at.Y)})
			}
		}
	}
}
