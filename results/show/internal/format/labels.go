package format

import (
	"slices"

	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// mostLabels is the number of labelled points above which only those in front keep their labels.
const mostLabels = 20

// A label names a point or a rule. X and Y are values on the axes.
type label struct {
	Text doc.Private `json:"text"`
	X    float64     `json:"x"`
	Y    float64     `json:"y"`
	// Series is the index of the point's series.
	Series int `json:"series"`
	// OfRule says that the label is at the right end of a rule, and has no X or Series.
	OfRule bool `json:"ofRule,omitempty"`
}

// chartLabels returns the labels that a chart should have, the most important first.
func chartLabels(c *doc.Chart) []label {
	var rules, front, others []label
	for _, r := range c.Rules {
		if !r.Upright {
			rules = append(rules, label{Text: r.Label, Y: r.At, OfRule: true})
		}
	}
	for i, s := range c.Series {
		for _, p := range s.Points {
			if p.Label == "" {
				continue
			}
			l := label{Text: p.Label, X: p.X, Y: p.Y, Series: i}
			if p.Front {
				front = append(front, l)
			} else {
				others = append(others, l)
			}
		}
	}
	if len(front)+len(others) > mostLabels {
		others = nil
	}
	return slices.Concat(rules, front, others)
}

// A frame is a plot area in any unit of length, with its origin at the top left.
type frame struct {
	width, height float64
	// x and y turn values on the axes into places.
	x, y       func(float64) float64
	textWidth  func(doc.Private) float64
	textHeight float64
}

// anchor returns the place that a label belongs to.
func (f frame) anchor(l label) (x, y float64) {
	if l.OfRule {
		return f.width, f.y(l.Y)
	}
	return f.x(l.X), f.y(l.Y)
}

// An offset leads from a label's anchor to the top left corner of its text.
type offset struct {
	Right float64 `json:"right"`
	Down  float64 `json:"down"`
}

type box struct{ left, top, width, height float64 }

func (b box) overlaps(o box) bool {
	across := b.left < o.left+o.width && o.left < b.left+b.width
	down := b.top < o.top+o.height && o.top < b.top+b.height
	return across && down
}

func (f frame) contains(b box) bool {
	return b.left >= 0 && b.top >= 0 && b.left+b.width <= f.width && b.top+b.height <= f.height
}

// placeLabels returns an offset for each of chartLabels(c). A label takes the first
// corner around its anchor that is inside the frame and covers no mark and no
// earlier label. If there is none, its offset is nil.
func placeLabels(c *doc.Chart, f frame) []*offset {
	taken := f.markBoxes(c)
	labels := chartLabels(c)
	offsets := make([]*offset, len(labels))
	for i, l := range labels {
		x, y := f.anchor(l)
		width := f.textWidth(l.Text)
		for _, corner := range corners(width, f.textHeight) {
			b := box{x + corner.Right, y + corner.Down, width, f.textHeight}
			if f.contains(b) && !slices.ContainsFunc(taken, b.overlaps) {
				offsets[i] = &corner
				taken = append(taken, b)
				break
			}
		}
	}
	return offsets
}

func (f frame) markBoxes(c *doc.Chart) (boxes []box) {
	radius := f.textHeight / 3
	for _, s := range c.Series {
		if s.Guide {
			continue
		}
		for _, p := range s.Points {
			boxes = append(boxes, box{f.x(p.X) - radius, f.y(p.Y) - radius, 2 * radius, 2 * radius})
		}
	}
	return boxes
}

// corners lists the places for a text of this size, in order of preference.
func corners(width, height float64) []offset {
	right := height / 2
	left := -right - width
	below := height / 4
	above := -below - height
	return []offset{{right, below}, {right, above}, {left, above}, {left, below}}
}
