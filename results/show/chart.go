package show

import (
	"slices"
)

// A chart is drawn by the page and by the image writer alike.
type chart struct {
	Title  private   `json:"title"`
	X      axis      `json:"x"`
	Y      axis      `json:"y"`
	Series []*series `json:"series"`
	Rules  []rule    `json:"rules,omitempty"`
	// Caption goes under a picture, which has no table beside it to name the libraries.
	Caption private `json:"-"`
}

type axis struct {
	Label private `json:"label"`
	Log   bool    `json:"log,omitempty"`
	// Names, if set, label the places 0, 1, 2 and so on. On the y axis they run downward.
	Names []private `json:"names,omitempty"`
}

// The ends of axis labels.
const lower, higher = " (lower is better)", " (higher is better)"

type series struct {
	Name   private `json:"name"`
	Style  int     `json:"style"`
	Points []point `json:"points"`
	// Line joins the points. A guide is a dashed line without marks.
	Line  bool `json:"line,omitempty"`
	Guide bool `json:"guide,omitempty"`
}

// neutral is the style of what is no plugin.
const neutral = -1

// palette is Okabe and Ito's, without its yellow and black, which one background or the other hides.
var palette = []string{"#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"}

type point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	// Span is an interval around X.
	Span  *[2]float64 `json:"span,omitempty"`
	Label private     `json:"label,omitempty"`
	// Front says that the label comes first where there is no room for all.
	Front bool `json:"front,omitempty"`
}

// A rule is a line across the chart: at a y or, if Upright, at an x.
type rule struct {
	Label   private `json:"label"`
	At      float64 `json:"at"`
	Upright bool    `json:"upright,omitempty"`
}

// series returns the series of that name, which it adds if need be.
func (c *chart) series(name private, style int) *series {
	i := slices.IndexFunc(c.Series, func(s *series) bool { return s.Name == name })
	if i < 0 {
		i, c.Series = len(c.Series), append(c.Series, &series{Name: name, Style: style})
	}
	return c.Series[i]
}

// addRow adds a named row with one point.
func (c *chart) addRow(name string, s *series, x float64, span *[2]float64) {
	s.Points = append(s.Points, point{X: x, Y: float64(len(c.Y.Names)), Span: span})
	c.Y.Names = append(c.Y.Names, private(name))
}

// labelEnds names each line at its last point, since a plugin's settings share a style.
func (c *chart) labelEnds() {
	for _, s := range c.Series {
		if len(s.Points) > 0 && !s.Guide {
			s.Points[len(s.Points)-1].Label = s.Name
		}
	}
}
