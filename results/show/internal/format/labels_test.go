package format

import (
	"math"
	"slices"
	"testing"

	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// square is 100 by 100. Values are places in it, and every label is 30 by 12.
var square = frame{
	width:      100,
	height:     100,
	x:          func(value float64) float64 { return value },
	y:          func(value float64) float64 { return value },
	textWidth:  func(doc.Private) float64 { return 30 },
	textHeight: 12,
}

func chartOf(points ...doc.Point) *doc.Chart {
	return &doc.Chart{Series: []*doc.Series{{Points: points}}}
}

// cornerNames says where each label went.
func cornerNames(offsets []*offset) (names []string) {
	for _, o := range offsets {
		switch {
		case o == nil:
			names = append(names, "none")
		case o.Down > 0 && o.Right > 0:
			names = append(names, "below right")
		case o.Down > 0:
			names = append(names, "below left")
		case o.Right > 0:
			names = append(names, "above right")
		default:
			names = append(names, "above left")
		}
	}
	return names
}

func TestLabelsTakeTheFirstFreeCorner(t *testing.T) {
	middle := doc.Point{X: 50, Y: 50, Label: "a"}
	for name, test := range map[string]struct {
		chart *doc.Chart
		want  []string
	}{
		"alone":         {chartOf(middle), []string{"below right"}},
		"at the bottom": {chartOf(doc.Point{X: 50, Y: 95, Label: "a"}), []string{"above right"}},
		"at top right":  {chartOf(doc.Point{X: 95, Y: 5, Label: "a"}), []string{"below left"}},
		"beside a mark": {chartOf(middle, doc.Point{X: 70, Y: 58}), []string{"above right"}},
		"of a rule":     {&doc.Chart{Rules: []doc.Rule{{Label: "a", At: 50}}}, []string{"above left"}},
		"in a crowd": {
			chartOf(middle, middle, middle, middle, middle),
			[]string{"below right", "above right", "above left", "below left", "none"},
		},
	} {
		if got := cornerNames(placeLabels(test.chart, square)); !slices.Equal(got, test.want) {
			t.Errorf("%s: %q, want %q", name, got, test.want)
		}
	}
}

func TestFrontIsLabelledFirst(t *testing.T) {
	front := doc.Point{Label: "front", Front: true}
	for others, want := range map[int]int{mostLabels - 1: mostLabels, mostLabels: 1} {
		points := append(slices.Repeat([]doc.Point{{Label: "other"}}, others), front)
		labels := chartLabels(chartOf(points...))
		if len(labels) != want || labels[0].Text != "front" {
			t.Errorf("with %d others: %v", others, labels)
		}
	}
}

func TestWidePageHasRoomForMoreLabels(t *testing.T) {
	c := chartOf()
	c.X.Log = true
	for i := range 12 {
		c.Series[0].LineTo(doc.Point{X: math.Pow(2, float64(i)), Y: 1, Label: "zstd:level=19"})
	}
	areas := newPageLayout(c).Areas
	if narrow := areas[0]; !slices.Contains(narrow.Offsets, nil) {
		t.Errorf("all labels are placed in %v pixels", narrow.Width)
	}
	if wide := areas[len(areas)-1]; slices.Contains(wide.Offsets, nil) {
		t.Errorf("in %v pixels: %q", wide.Width, cornerNames(wide.Offsets))
	}
}
