package doc

import "slices"

// A Chart is drawn by the page and by the image writer alike.
type Chart struct {
	Title  Private   `json:"title"`
	X      Axis      `json:"x"`
	Y      Axis      `json:"y"`
	Series []*Series `json:"series"`
	Rules  []Rule    `json:"rules,omitempty"`
	// Caption goes under an image, which has no table beside it to name the libraries.
	Caption Private `json:"-"`
	// Layout is for the writer of the page to fill in. It tells the script where the labels go.
	Layout any `json:"layout,omitempty"`
}

// An Axis is linear unless it is Log or has Names.
type Axis struct {
	Label Private `json:"label"`
	Log   bool    `json:"log,omitempty"`
	// Names, if set, label the places 0, 1, 2 and so on. On the y axis they run downward.
	Names []Private `json:"names,omitempty"`
}

// A Series is a set of points with one entry in the legend.
type Series struct {
	Name Private `json:"name"`
	// Style numbers the colour and the shape, from 0, or is Neutral.
	Style  int     `json:"style"`
	Points []Point `json:"points"`
	// Line joins the points. A Guide is a dashed line without marks.
	Line  bool `json:"line,omitempty"`
	Guide bool `json:"guide,omitempty"`
}

// Neutral is the style of what is no plugin.
const Neutral = -1

// A Point is one mark.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	// Span is an interval around X.
	Span  *[2]float64 `json:"span,omitempty"`
	Label Private     `json:"label,omitempty"`
	// Front says that the label comes first where there is no room for all.
	Front bool `json:"-"`
}

// A Rule is a line across the chart: at a y or, if Upright, at an x.
type Rule struct {
	Label   Private `json:"label"`
	At      float64 `json:"at"`
	Upright bool    `json:"upright,omitempty"`
}

// Named returns the series of that name, which it adds if need be.
func (c *Chart) Named(name string, style int) *Series {
	i := slices.IndexFunc(c.Series, func(s *Series) bool { return s.Name == Private(name) })
	if i >= 0 {
		return c.Series[i]
	}
	s := &Series{Name: Private(name), Style: style}
	c.Series = append(c.Series, s)
	return s
}

// AddRow adds a named row with one point of a series.
func (c *Chart) AddRow(name string, s *Series, x float64, span *[2]float64) {
	s.Points = append(s.Points, Point{X: x, Y: float64(len(c.Y.Names)), Span: span})
	c.Y.Names = append(c.Y.Names, Private(name))
}

// AddRule adds a level line.
func (c *Chart) AddRule(label string, y float64) {
	c.Rules = append(c.Rules, Rule{Label: Private(label), At: y})
}

// LineTo adds a point, and joins it to the one before.
func (s *Series) LineTo(p Point) {
	s.Line = true
	s.Points = append(s.Points, p)
}
