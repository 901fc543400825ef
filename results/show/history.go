package show

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// historyCharts has a chart of sizes for each dataset, and charts of speeds for each type of machine.
func historyCharts(p *page, runs []run) []*doc.Chart {
	h := history{page: p, plugins: map[*doc.Chart][]*results.Plugin{}, libraries: map[string]string{}}
	for _, r := range slices.SortedStableFunc(slices.Values(runs), oldestFirst) {
		for _, d := range r.datasets {
			h.addDataset(r.Run, d)
		}
	}
	for _, c := range h.charts {
		c.Caption = doc.Private(implementations(h.plugins[c]))
	}
	isLine := func(s *doc.Series) bool { return len(s.Points) > 1 }
	return slices.DeleteFunc(h.charts, func(c *doc.Chart) bool { return !slices.ContainsFunc(c.Series, isLine) })
}

func oldestFirst(a, b run) int {
	byStart := a.Started.Compare(b.Started)
	if a.Commit == nil || b.Commit == nil {
		return byStart
	}
	return cmp.Or(a.Commit.Time.Compare(b.Commit.Time), byStart)
}

// A history gathers charts from runs that come oldest first.
type history struct {
	page    *page
	charts  []*doc.Chart
	plugins map[*doc.Chart][]*results.Plugin
	// libraries has the first library that each label stood for.
	libraries map[string]string
}

func (h *history) addDataset(r *results.Run, d *results.Dataset) {
	data := fmt.Sprintf("%s (data %.3x)", d.Label(), dataID(d))
	setting := fmt.Sprintf("%s, %s, %s", data, d.Cells[0].Machine.Type(), plural(cmp.Or(d.Workload.Threads, r.Threads), "thread"))
	sizeAxis := linearAxis("bits/" + d.Kind + lowerIsBetter)
	speedAxis := logAxis("MB/s" + higherIsBetter)
	for _, t := range d.Coders {
		if t.Rank == 0 || t.BitsPerSymbol == nil {
			continue
		}
		h.addPoint(h.chart("Size on "+data, sizeAxis), r, t.Plugin, *t.BitsPerSymbol)
		if t.Encode != nil && t.Decode != nil && !d.MixedMachines {
			h.addPoint(h.chart("Encoding on "+setting, speedAxis), r, t.Plugin, t.Encode.Typical())
			h.addPoint(h.chart("Decoding on "+setting, speedAxis), r, t.Plugin, t.Decode.Typical())
		}
	}
}

// chart returns the chart of that title, which it adds if need be.
func (h *history) chart(title string, y doc.Axis) *doc.Chart {
	i := slices.IndexFunc(h.charts, func(c *doc.Chart) bool { return c.Title == doc.Private(title) })
	if i >= 0 {
		return h.charts[i]
	}
	c := newChart(title, linearAxis("commit or time, oldest first"), y)
	h.charts = append(h.charts, c)
	return c
}

func (h *history) addPoint(c *doc.Chart, r *results.Run, p *results.Plugin, y float64) {
	name := doc.Private(version(r))
	if !slices.Contains(c.X.Names, name) {
		c.X.Names = append(c.X.Names, name)
	}
	x := float64(slices.Index(c.X.Names, name))
	c.Named(h.lineName(p), h.page.style(p.Label)).LineTo(doc.Point{X: x, Y: y})
	h.plugins[c] = append(h.plugins[c], p)
}

// lineName keeps apart the coders that one label has stood for, such as a Go port and then the C library.
func (h *history) lineName(p *results.Plugin) string {
	name := libraryName(p)
	if h.libraries[p.Label] == "" {
		h.libraries[p.Label] = name
	}
	return p.Label + when(name != h.libraries[p.Label], " ("+name+")")
}

// version names a run by its commit, or else by its time.
func version(r *results.Run) string {
	if r.Commit != nil {
		return fmt.Sprintf("%.8s", r.Commit.ID) + when(r.Commit.Dirty, "+changes")
	}
	return r.Started.Format("2006-01-02 15:04")
}

// dataID tells apart datasets of one name whose files, symbols or blocks differ.
func dataID(d *results.Dataset) []byte {
	var files []string
	for _, f := range d.Files {
		files = append(files, f.SHA256+f.Kind+f.Reading)
	}
	slices.Sort(files)
	sum := sha256.Sum256(fmt.Append(nil, files, d.Workload.Block, when(d.Workload.Lines, "lines")))
	return sum[:]
}
