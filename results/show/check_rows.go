package show

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/gate"
)

// A checkRow is one metric of one cell. Changes are relative, and more is worse.
type checkRow struct {
	verdict              gate.Verdict
	plugin, file, metric string
	unit                 string
	base, head           *float64
	change, low, high    *float64
	threshold            float64
	pairs                int
	outcome              results.Outcome
	errorText            string
	// minor says that the row is not worth a line in a table.
	minor  bool
	spawns bool
	// missing says why there are no two figures to compare, if there are not.
	missing string
	// cost is what a trade-off that accepts the row must name, if one can.
	cost string
	// outline is errorText without what differs from file to file.
	outline string
	luck    bool
}

const formatMetric = results.FormatCost

// allRows is worst first.
func (c check) allRows() (rows []checkRow) {
	for _, f := range c.Findings {
		rows = append(rows, findingRows(f)...)
	}
	for _, t := range c.Totals {
		if t.Verdict != "" {
			rows = append(rows, totalRow(t))
		}
	}
	// A cell that has no figure is worse than any that grew.
	change := func(r checkRow) float64 { return math.Abs(*cmp.Or(r.change, new(math.Inf(1)))) }
	slices.SortStableFunc(rows, func(a, b checkRow) int {
		return cmp.Or(a.verdict.Compare(b.verdict), cmp.Compare(change(b), change(a)))
	})
	return rows
}

func (c check) majorRows() []checkRow {
	return slices.DeleteFunc(c.allRows(), func(r checkRow) bool { return r.minor })
}

// findingRows has a row for the size, one for the format, and one for each test.
func findingRows(f *gate.Finding) []checkRow {
	rows := []checkRow{sizeRow(f)}
	if f.FormatVerdict != "" {
		rows = append(rows, formatRow(f))
	}
	var ofMean gate.Verdict
	for _, t := range f.Tests {
		row := testRow(f, t)
		// The mean time always shows, and the other times of a call where they say something else.
		switch {
		case t.Unit == results.MeanTime:
			ofMean = row.verdict
		case t.Threshold == results.InstructionsThreshold:
		case t.Threshold == results.SpeedThreshold:
			row.minor = row.verdict == gate.Unchanged || row.verdict == ofMean
		default:
			row.minor = row.verdict == gate.Unchanged
		}
		rows = append(rows, row)
	}
	return rows
}

func sizeRow(f *gate.Finding) checkRow {
	row := checkRow{
		verdict:   f.SizeVerdict,
		plugin:    f.Key.Plugin,
		file:      fileLabel(f.Key),
		metric:    "size",
		change:    f.Size,
		threshold: f.SizeLimit,
		outcome:   f.Outcome,
		minor:     f.Outcome == results.Same && len(f.Tests) > 0,
		cost:      when(f.Outcome == results.Grew, results.SizeCost),
	}
	row.base, row.unit = sizeFigure(f.Old)
	if f.New != nil {
		row.head, row.unit = sizeFigure(f.New)
		row.errorText = f.New.Error
	}
	switch {
	case f.SizeVerdict == gate.Kept:
		row.missing = "head skipped"
	case f.Outcome == results.Added && f.Old != nil:
		row.missing = "base " + string(f.Old.Status)
	case f.Size == nil && f.Outcome != results.Grew:
		row.missing = string(f.Outcome)
	}
	return row
}

func totalRow(t *gate.Total) checkRow {
	return checkRow{
		verdict: t.Verdict, plugin: t.Plugin, file: t.Workload.Qualify("(total)"), metric: "size", unit: "bytes", cost: results.SizeCost,
		base: &t.Base, head: &t.Head, change: &t.Change, threshold: t.Allowed,
		minor: true, // the totals have a table of their own
	}
}

func formatRow(f *gate.Finding) checkRow {
	row := checkRow{
		verdict: f.FormatVerdict, plugin: f.Key.Plugin, file: fileLabel(f.Key), metric: formatMetric, cost: results.FormatCost,
		minor: f.FormatVerdict == gate.Unchanged,
	}
	var outlines, errs []string
	add := func(cross *results.Cross, outline string) {
		if cross != nil && cross.Error != "" {
			outlines = append(outlines, outline)
			errs = append(errs, outline+": "+cross.Error)
		}
	}
	add(f.New.Cross, "the head cannot decode the base's stream")
	add(f.Old.Cross, "the base cannot decode the head's stream")
	row.outline = strings.Join(outlines, ", and ")
	row.errorText = strings.Join(errs, "; ")
	row.missing = when(errs != nil, "incompatible")
	return row
}

func sizeFigure(c *results.Cell) (figure *float64, unit string) {
	switch {
	case c == nil || c.Status != results.OK:
		return nil, ""
	case c.Kind == results.Coded:
		return new(float64(c.EncodedBytes)), "bytes"
	}
	return c.Rate, "bits"
}

func testRow(f *gate.Finding, t gate.Test) checkRow {
	row := checkRow{
		verdict:   t.Verdict(),
		plugin:    f.Key.Plugin,
		file:      fileLabel(f.Key),
		metric:    t.Direction.String() + " " + t.Name,
		unit:      string(t.Quantity),
		cost:      t.Threshold.Cost(t.Direction),
		luck:      t.Luck,
		threshold: t.Allowed,
		pairs:     t.Pairs,
		spawns:    f.New.Plugin.Spawns || f.Old.Plugin.Spawns,
	}
	if t.Obstacle != "" {
		row.missing = t.Obstacle
		row.errorText = row.missing
		return row
	}
	row.base = &t.Base
	row.head = &t.Head
	row.change = &t.Change
	if t.Pairs > 0 { // a count has no interval
		row.low, row.high = t.Low, t.High
	}
	return row
}

func (r checkRow) isTime() bool { return r.unit == string(results.Nanoseconds) }

// figure formats one side's value in the row's unit.
func (r checkRow) figure(x *float64) string {
	switch {
	case x == nil:
		return ""
	case r.isTime():
		value, prefix := humanize.ComputeSI(*x / 1e9)
		return significant(value) + prefix + "s"
	case r.unit == string(results.Bytes):
		return strings.ReplaceAll(humanize.Bytes(uint64(*x)), " ", "")
	}
	return humanize.Commaf(fourDecimals(*x))
}

func (r checkRow) changeText() string { return cmp.Or(r.missing, percent(r.change)) }

func (r checkRow) intervalText() string {
	if r.low == nil {
		return ""
	}
	low, high := *r.low, *r.high
	if r.verdict == gate.Undecided {
		return fmt.Sprintf("at most %+.1f%%", 100*high)
	}
	return fmt.Sprintf("%+.1f..%+.1f%%", 100*low, 100*high)
}
