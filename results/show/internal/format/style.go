package format

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// palette is Okabe and Ito's, without its yellow and black, which one background or the other hides.
var palette = []string{"#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"}

// shapes tell styles apart once the colours have run out.
var shapes = []draw.GlyphDrawer{
	draw.CircleGlyph{}, draw.PyramidGlyph{}, draw.BoxGlyph{}, draw.CrossGlyph{}, draw.PlusGlyph{},
}

var (
	grey      = color.Gray{Y: 110}
	paleGrey  = color.Gray{Y: 235}
	ruleStyle = draw.LineStyle{Color: grey, Width: 0.7, Dashes: []vg.Length{1, 2}}
	smallText = draw.TextStyle{Color: color.Gray{Y: 50}, Font: sans(8), Handler: plot.DefaultTextHandler}
)

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func glyphStyle(s *doc.Series) draw.GlyphStyle {
	if s.Style == doc.Neutral {
		return draw.GlyphStyle{Color: grey, Radius: 3, Shape: draw.RingGlyph{}}
	}
	c := color.RGBA{A: 255}
	_, _ = fmt.Sscanf(palette[s.Style%len(palette)], "#%02x%02x%02x", &c.R, &c.G, &c.B) // the palette is well formed
	return draw.GlyphStyle{Color: c, Radius: 3.2, Shape: shapes[s.Style/len(palette)%len(shapes)]}
}

func lineStyle(s *doc.Series) draw.LineStyle {
	style := draw.LineStyle{Color: glyphStyle(s).Color, Width: 1}
	if s.Guide {
		style.Dashes = []vg.Length{4, 3}
	}
	return style
}
