package format

import (
	"math"

	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// The size of a chart depends on the reader's window. So labels are placed for
// each of these plot areas, from a phone's to that of a lone chart on a wide page,
// and the script takes the largest that fits. They are in CSS pixels.
var (
	plotWidths  = []float64{220, 270, 440, 520, 1000}
	plotHeights = []float64{260, 300, 400}
)

const (
	pageLabelSize = 11 // pixels
	// pageMargin leaves room for a label beyond the outermost rule, even in the lowest plot area.
	pageMargin = 0.07
)

// A pageLayout fixes the ranges of a chart's axes, and with them the places of its labels.
type pageLayout struct {
	X        interval `json:"x"`
	Y        interval `json:"y"`
	FontSize float64  `json:"fontSize"`
	Labels   []label  `json:"labels"`
	// Widths has the room that each label was given.
	Widths []float64 `json:"widths"`
	// Areas is narrowest first, and then lowest first.
	Areas []plotArea `json:"areas"`
}

type plotArea struct {
	Width   float64   `json:"width"`
	Height  float64   `json:"height"`
	Offsets []*offset `json:"offsets"`
}

func newPageLayout(c *doc.Chart) *pageLayout {
	x, y := dataRange(c)
	layout := &pageLayout{
		X:        x.padded(c.X, pageMargin),
		Y:        y.padded(c.Y, pageMargin),
		FontSize: pageLabelSize,
		Labels:   chartLabels(c),
	}
	// The page asks for Arial, which has the same widths as the font of the images.
	style := smallText
	style.Font = sans(pageLabelSize)
	widths := map[doc.Private]float64{}
	for _, l := range layout.Labels {
		widths[l.Text] = math.Ceil(float64(style.Width(l.Text.String())))
		layout.Widths = append(layout.Widths, widths[l.Text])
	}
	for _, width := range plotWidths {
		for _, height := range plotHeights {
			offsets := placeLabels(c, frame{
				width:      width,
				height:     height,
				x:          func(value float64) float64 { return width * layout.X.share(c.X, value) },
				y:          func(value float64) float64 { return height * (1 - layout.Y.share(c.Y, value)) },
				textWidth:  func(text doc.Private) float64 { return widths[text] },
				textHeight: pageLabelSize + 1,
			})
			layout.Areas = append(layout.Areas, plotArea{width, height, offsets})
		}
	}
	return layout
}
