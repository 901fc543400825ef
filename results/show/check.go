package show

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/gate"
)

// Check shows the verdicts of a check.
func Check(c *gate.Check) Subject { return check{Check: c} }

type check struct {
	*gate.Check
}

// A checkRow is one metric of one cell. Changes are relative, and more is worse.
type checkRow struct {
	Verdict   gate.Verdict    `json:"verdict"`
	Plugin    string          `json:"plugin"`
	File      string          `json:"file"`
	Metric    string          `json:"metric"`
	Unit      string          `json:"unit,omitempty"`
	Base      *float64        `json:"base,omitempty"`
	Head      *float64        `json:"head,omitempty"`
	Change    *float64        `json:"change,omitempty"`
	Low       *float64        `json:"low,omitempty"`
	High      *float64        `json:"high,omitempty"`
	Threshold float64         `json:"threshold"`
	Pairs     int             `json:"pairs,omitempty"`
	Outcome   results.Outcome `json:"outcome,omitempty"`
	Error     string          `json:"error,omitempty"`
	minor     bool            // not worth a line of the short table
	spawns    bool
	// gap says why there are no two figures to compare, if there are not.
	gap string
}

func (c check) findingRows(f *gate.Finding) []checkRow {
	size := checkRow{
		Verdict: f.SizeVerdict, Plugin: f.Key.Plugin, File: fileLabel(f.Key), Metric: "size", Change: f.Size, Threshold: c.Gate.Size,
		Outcome: f.Outcome, minor: f.Outcome == results.Same && len(f.Tests) > 0,
	}
	size.Base, size.Unit = sizeFigure(f.Old)
	if f.New != nil {
		size.Head, size.Unit = sizeFigure(f.New)
		size.Error = f.New.Error
	}
	switch {
	case f.Outcome == results.Added && f.Old != nil:
		size.gap = "base " + string(f.Old.Status)
	case f.Size == nil && f.Outcome != results.Grew:
		size.gap = string(f.Outcome)
	}
	rows := []checkRow{size}
	var ofMean gate.Verdict
	for _, t := range f.Tests {
		row := checkRow{
			Verdict: t.Verdict(), Plugin: size.Plugin, File: size.File, Metric: t.Direction.String() + " " + t.Name, Unit: string(t.Quantity),
			Base: &t.Base, Head: &t.Head, Change: &t.Change, Low: t.Low, High: t.High, Threshold: t.Allowed, Pairs: t.Pairs,
			spawns: f.New.Plugin.Spawns || f.Old.Plugin.Spawns,
		}
		if t.Lacking != "" {
			row.Base, row.Head, row.Change = nil, nil, nil
			row.gap = "not measured on " + string(t.Lacking)
			row.Error = row.gap
		}
		// The mean time always shows, and the other times of a call where they say something else.
		switch {
		case t.Unit == results.MeanTime:
			ofMean = row.Verdict
		case t.Threshold == results.SpeedThreshold:
			row.minor = row.Verdict == gate.Unchanged || row.Verdict == ofMean
		default:
			row.minor = row.Verdict == gate.Unchanged
		}
		rows = append(rows, row)
	}
	return rows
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

func (c check) allRows() (rows []checkRow) {
	for _, f := range c.Findings {
		rows = append(rows, c.findingRows(f)...)
	}
	slices.SortStableFunc(rows, func(a, b checkRow) int {
		change := func(r checkRow) float64 { return *cmp.Or(r.Change, new(1e300)) }
		return cmp.Or(a.Verdict.Compare(b.Verdict), cmp.Compare(change(b), change(a)))
	})
	return rows
}

func (r checkRow) figure(x *float64) string {
	switch {
	case x == nil:
		return ""
	case r.Unit == "ns":
		value, prefix := humanize.ComputeSI(*x / 1e9)
		return significant(value) + prefix + "s"
	case r.Unit == "B":
		return strings.ReplaceAll(humanize.Bytes(uint64(*x)), " ", "")
	}
	return humanize.Commaf(math.Round(*x*1e4) / 1e4)
}

func (r checkRow) change() string {
	return cmp.Or(r.gap, percent(r.Change))
}

func (r checkRow) interval() string {
	switch {
	case r.Low == nil:
		return ""
	case r.Verdict == gate.Undecided:
		return fmt.Sprintf("at most %+.1f%%", 100**r.High)
	}
	return fmt.Sprintf("%+.1f..%+.1f%%", 100**r.Low, 100**r.High)
}

func (c check) result() string {
	switch {
	case c.Accepted:
		return "ACCEPTED"
	case !c.Failed() && c.Void() != nil:
		return "VOID"
	}
	return verdictWord(c.Failed())
}

const sizesOnly = "only sizes were compared: speed and memory were not tested"

func (c check) sections(wide bool) []section {
	const mostQuiet = 24
	s := section{header: []string{"verdict", "plugin", "file", "metric", "base", "head", "change", "interval"}, words: []int{0, 1, 2, 3}}
	quiet := 0
	for _, r := range slices.DeleteFunc(c.allRows(), func(r checkRow) bool { return r.minor }) {
		if r.Verdict == gate.Unchanged {
			if quiet++; quiet > mostQuiet {
				continue
			}
		}
		row := []string{string(r.Verdict), r.Plugin + when(r.spawns, " †"), r.File, r.Metric, r.figure(r.Base), r.figure(r.Head), r.change(), r.interval()}
		if !wide { // a terminal has no room for both sides' figures
			row[4], row[5], row[7] = "", "", cmp.Or(row[7], when(r.Outcome != results.Same && r.gap == "", row[4]+" to "+row[5]))
		}
		s.rows = append(s.rows, row)
		s.note(r.Low != nil, "+ is slower or larger. Intervals of time hold at 99% on each side, for the whole check at once")
		s.note(r.Verdict == gate.Undecided && r.Low != nil, "undecided: a larger change is ruled out; a larger --budget narrows it"+when(!c.Gate.Strict, ". It fails only with --strict"))
		s.note(r.spawns, spawnsNote)
		s.note(c.Gate.FixedLayouts && r.Unit == "ns" && r.Verdict == gate.Regressed && *r.Change < 0.08,
			"link layout alone can set two builds a few percent apart; it is ruled out only for Go package folders, which check links itself")
	}
	s.note(quiet > mostQuiet, fmt.Sprintf("and %d more unchanged; --format json has them all", quiet-mostQuiet))
	var verdicts []gate.Verdict
	for _, f := range c.Findings {
		verdicts = append(verdicts, f.Verdict)
		s.note(f.Unmeasured() != nil, "not measured, so not tested, for "+f.Key.Plugin+": "+strings.Join(f.Unmeasured(), ", "))
		s.note(f.Outcome == results.Untested, "skipped: the cell has a result on neither side"+when(!c.Gate.Strict, ". It fails only with --strict"))
		s.note(len(f.Tests) > 0 && f.New.Encode[0].Calls < 10, "slow calls: a process makes fewer than ten, so a cost that only later calls pay is not seen")
	}
	s.note(!c.Timed(), sizesOnly)
	s.noteSides("base", c.Side(results.Base), "head", c.Side(results.Head))
	s.note(c.Void() != nil, fmt.Sprint(c.Void()))
	s.title = c.result() + " against " + c.Gate.Base + ": " + tally(verdicts)
	s.dropEmptyColumns()
	return append([]section{s}, remarks(c.Cells, wide)...)
}

func (c check) rows() any { return c.allRows() }

func (c check) document() any {
	type finding struct {
		Plugin     string       `json:"plugin"`
		File       string       `json:"file"`
		Verdict    gate.Verdict `json:"verdict"`
		Metrics    []checkRow   `json:"metrics"`
		Unmeasured []string     `json:"not_measured,omitempty"`
	}
	doc := struct {
		Schema      int            `json:"schema"`
		Passed      bool           `json:"passed"`
		SpeedTested bool           `json:"speed_tested"`
		Void        string         `json:"void,omitempty"`
		Run         results.Header `json:"run"`
		Findings    []finding      `json:"findings"`
		Cells       []cellFigures  `json:"cells"`
	}{Schema: schema, SpeedTested: c.Timed(), Passed: !c.Failed() && c.Void() == nil, Void: when(c.Void() != nil, fmt.Sprint(c.Void())), Run: c.Header, Cells: allFigures(c.Cells)}
	for _, f := range c.Findings {
		doc.Findings = append(doc.Findings, finding{f.Key.Plugin, f.Key.File, f.Verdict, c.findingRows(f), f.Unmeasured()})
	}
	return doc
}

func (c check) cases() (cases []testCase) {
	for _, f := range c.Findings {
		t := testCase{Class: f.Key.Plugin, Name: fileLabel(f.Key)}
		var worst []string
		for _, r := range c.findingRows(f) {
			line := strings.Join(strings.Fields(fmt.Sprintln(r.Metric, r.Verdict, r.change(), r.interval(), r.Error)), " ")
			if t.Output += line + "\n"; r.Verdict == f.Verdict {
				worst = append(worst, line)
			}
		}
		t.Output += when(len(f.Tests) == 0, sizesOnly+"\n")
		if reason := (&message{strings.Join(worst, "; ")}); c.Fails(f.Verdict) {
			t.Failure = reason
		} else if f.Verdict == gate.Undecided || f.Verdict == gate.New {
			t.Skipped = reason
		}
		cases = append(cases, t)
	}
	if err := c.Void(); err != nil {
		cases = append(cases, testCase{Class: "entrobench", Name: "check", Failure: &message{err.Error()}})
	}
	return cases
}

// writeSide writes one side as a results file, in which cells have the names of the other side's.
func writeSide(side results.Side) func(io.Writer, check) error {
	return func(w io.Writer, c check) error { return c.Side(side).Write(w) }
}
