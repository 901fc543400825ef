package show

import (
	"fmt"
	"io"
	"strings"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/gate"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// Check shows the verdicts of a check.
func Check(c *gate.Check) Subject { return check{c} }

type check struct {
	*gate.Check
}

func (c check) document() doc.Document {
	return doc.Document{
		Sections:  c.sections,
		Data:      c.data,
		Rows:      c.rows,
		Cases:     c.cases,
		Page:      pageOf(c),
		Bench:     c.writeBench,
		BenchBase: func(w io.Writer) error { return c.Side(results.Base).Write(w) },
		BenchHead: func(w io.Writer) error { return c.Side(results.Head).Write(w) },
	}
}

// writeBench stands in for the method value c.Write, which would panic for the Check(nil) that Formats is given.
func (c check) writeBench(w io.Writer) error { return c.Write(w) }

const sizesOnlyNote = "only sizes were compared: speed and memory were not tested"

func (c check) sections(wide bool) []doc.Section {
	const mostUnchanged = 24
	s := doc.Section{
		Title:  c.title(),
		Header: []string{"verdict", "plugin", "file", "metric", "base", "head", "change", "interval"},
		Words:  []int{0, 1, 2, 3},
	}
	unchanged := 0
	for _, r := range c.majorRows() {
		if r.verdict == gate.Unchanged {
			unchanged++
			if unchanged > mostUnchanged {
				continue
			}
		}
		s.AddRow(r.cells(wide)...)
		c.noteRow(&s, r)
	}
	if unchanged > mostUnchanged {
		s.Note(fmt.Sprintf("and %d more unchanged; --format json has them all", unchanged-mostUnchanged))
	}
	for _, f := range c.findings() {
		c.noteFinding(&s, f)
	}
	s.NoteIf(!c.Timed(), sizesOnlyNote)
	noteLibraries(&s, "base", c.Side(results.Base), "head", c.Side(results.Head))
	s.Note(reason(c.Void()))
	s.DropEmptyColumns()
	return append([]doc.Section{s}, remarks(c.Cells, wide)...)
}

func (c check) title() string {
	result := "ACCEPTED"
	if !c.Accepted {
		result = overall(c.Failed(), c.Void())
	}
	var verdicts []gate.Verdict
	for _, f := range c.findings() {
		verdicts = append(verdicts, f.Verdict)
	}
	return result + " against " + c.Gate.Base + ": " + tally(verdicts)
}

func (r checkRow) cells(wide bool) []string {
	base, head := r.figure(r.base), r.figure(r.head)
	interval := r.intervalText()
	if !wide {
		// A terminal has no room for both sides' figures, except in the place of an interval.
		if interval == "" && r.outcome != results.Same && r.missing == "" {
			interval = base + " to " + head
		}
		base, head = "", ""
	}
	plugin := r.plugin + spawnMark(r.spawns)
	return []string{string(r.verdict), plugin, r.file, r.metric, base, head, r.changeText(), interval}
}

func (c check) noteRow(s *doc.Section, r checkRow) {
	const mostFromLayout = 0.08 // the largest slowdown that link layout might explain
	s.NoteIf(r.low != nil,
		"+ is slower or larger. Intervals of time hold at 99% on each side, for the whole check at once")
	s.NoteIf(r.low != nil && r.verdict == gate.Undecided,
		"undecided: a larger change is ruled out; a larger --budget narrows it"+c.strictHint())
	s.NoteIf(r.spawns, spawnsNote)
	s.NoteIf(c.Gate.FixedLayouts && r.isTime() && r.verdict == gate.Regressed && *r.change < mostFromLayout,
		"link layout alone can set two builds a few percent apart; "+
			"it is ruled out only for Go package folders, which check links itself")
}

func (c check) noteFinding(s *doc.Section, f *gate.Finding) {
	if names := f.Unmeasured(); names != nil {
		s.Note("not measured, so not tested, for " + f.Key.Plugin + ": " + strings.Join(names, ", "))
	}
	s.NoteIf(f.Outcome == results.Untested, "skipped: the cell has a result on neither side"+c.strictHint())
	s.NoteIf(f.Verdict == kept, "kept: the plugin cannot run here, so its stored size stays")
	// A check does not record whether its base was a stored baseline, but one against a baseline is never timed.
	baseSkipped := f.Outcome == results.Added && f.Old != nil && f.Old.Status == results.Skipped
	s.NoteIf(baseSkipped && c.SizeOnly && !c.Accepted,
		"base skipped: the cell now has a result; with --baseline, --update stores its size")
	s.NoteIf(len(f.Tests) > 0 && f.New.Encode[0].Calls < 10,
		"slow calls: a process makes fewer than ten, so a cost that only later calls pay is not seen")
}

func (c check) strictHint() string { return when(!c.Gate.Strict, ". It fails only with --strict") }

func (c check) picture(p *page) {
	chart := newChangeChart("Changes against " + c.Gate.Base + ", with their intervals")
	for _, r := range c.majorRows() {
		if r.change != nil {
			p.addChange(chart, r.plugin, r.file, r.metric, *r.change, r.low, r.high)
		}
	}
	p.Changes.Add(chart, c.sections(true)...)
	p.addOrigin(c.Run)
}
