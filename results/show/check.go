package show

import (
	"fmt"
	"io"
	"slices"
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

// untimedNote says why a cell's speed was not tested.
func (c check) untimedNote(f *gate.Finding) string {
	switch {
	case f.Timed():
		return ""
	case f.New != nil && f.New.Plugin.SameAsBase:
		return f.Key.Plugin + " is the very same code on both sides, so it was not timed"
	case c.Gate.Instructions != nil:
		return "only sizes and instructions were compared: speed and memory were not tested"
	}
	return "only sizes were compared: speed and memory were not tested"
}

func (c check) sections(wide bool) []doc.Section {
	return slices.Concat([]doc.Section{c.summary()}, c.details(wide), c.growths(), remarks(c.Cells, wide), c.nextSteps())
}

// details has the rows that matter most. A wide form has the rest too, folded.
func (c check) details(wide bool) []doc.Section {
	// More than mostFolded could pass the size that GitHub allows a job's summary.
	const mostInTerminal, mostUnfolded, mostFolded = 24, 10, 1000
	rows := c.majorRows()
	shown := min(len(rows), mostInTerminal)
	if wide {
		shown = min(len(rows), mostUnfolded)
	}
	first, rest := c.table(rows[:shown], wide), rows[shown:]
	timed := c.Timed()
	for _, f := range c.Findings {
		c.noteFinding(&first, f)
		first.NoteIf(!timed || f.New != nil && f.New.Plugin.SameAsBase, c.untimedNote(f))
	}
	for _, t := range c.Gate.TradeOffs {
		limit := when(t.Cost != results.FormatCost, fmt.Sprintf(" up to %+.4g%%", 100*t.UpTo))
		first.Note(fmt.Sprintf("trade-off for %s, %s%s: %s", t.Scope, t.Cost, limit, t.Reason))
	}
	noteLibraries(&first, "base", c.Side(results.Base), "head", c.Side(results.Head))
	first.Note(reason(c.Void()))
	sections := []doc.Section{first}
	if wide && len(rest) > 0 {
		shown = min(len(rest), mostFolded)
		folded := c.table(rest[:shown], wide)
		folded.Title, folded.Folded = moreRows(rest), true
		sections, rest = append(sections, folded), rest[shown:]
	}
	if len(rest) > 0 {
		last := &sections[len(sections)-1]
		last.Notes = slices.Insert(last.Notes, 0, "and "+moreRows(rest)+"; --format json has them all")
	}
	return sections
}

func moreRows(rows []checkRow) string {
	var verdicts []gate.Verdict
	for _, r := range rows {
		verdicts = append(verdicts, r.verdict)
	}
	return plural(len(rows), "more row") + " (" + tally(verdicts) + ")"
}

func (c check) table(rows []checkRow, wide bool) doc.Section {
	s := doc.Section{
		Header: []string{"verdict", "plugin", "file", "metric", "base", "head", "change", "interval"},
		Words:  []int{0, 1, 2, 3},
	}
	for _, r := range rows {
		s.AddRow(r.cells(wide)...)
		c.noteRow(&s, r)
	}
	s.DropEmptyColumns()
	return s
}

func (r checkRow) cells(wide bool) []string {
	base, head := r.figure(r.base), r.figure(r.head)
	interval := r.intervalText()
	if !wide {
		// A terminal has no room for both sides' figures, except in the place of an interval.
		if interval == "" && r.outcome != results.Same && r.missing == "" && base != head {
			interval = base + " to " + head
		}
		base, head = "", ""
	}
	plugin := r.plugin + spawnMark(r.spawns)
	return []string{string(r.verdict), plugin, r.file, r.metric, base, head, r.changeText(), interval}
}

func (c check) noteRow(s *doc.Section, r checkRow) {
	s.NoteIf(r.low != nil,
		"+ is slower or larger. Each end of an interval holds at 99%, and the lower ends do so all at once")
	s.NoteIf(r.luck && r.verdict == gate.Undecided, "undecided: it does the same work, and two fixed layouts can differ by this much"+c.strictHint())
	s.NoteIf(r.low != nil && r.verdict == gate.Undecided && !r.luck,
		"undecided: a larger change is ruled out; a larger --budget narrows it"+c.strictHint())
	s.NoteIf(r.spawns, spawnsNote)
	s.NoteIf(c.Gate.FixedLayouts && r.isTime() && r.verdict == gate.Regressed && *r.change < gate.MostFromLayout && c.Gate.Instructions == nil,
		"link layout alone can set two builds a few percent apart; "+
			"--instructions tells that from more work")
	s.NoteIf(r.metric == formatMetric && r.verdict != gate.Unchanged, "the format of "+r.plugin+" changed: "+r.outline+when(r.verdict == gate.Changed, ". It fails only with --compatible"))
}

func (c check) noteFinding(s *doc.Section, f *gate.Finding) {
	const tenCallsFit = 165e6 // nanoseconds for each, in the time that a process has
	if names := f.Unmeasured(); names != nil {
		s.Note("not measured, so not tested, for " + f.Key.Plugin + ": " + strings.Join(names, ", "))
	}
	s.NoteIf(f.Outcome == results.Untested, "skipped: the cell has a result on neither side"+c.strictHint())
	s.NoteIf(f.Verdict == gate.Kept, "kept: the plugin cannot run here, so its stored size stays")
	// A check does not record whether its base was a stored baseline, but one against a baseline is never timed.
	baseSkipped := f.Outcome == results.Added && f.Old != nil && f.Old.Status == results.Skipped
	s.NoteIf(baseSkipped && c.SizeOnly && !c.Accepted,
		"base skipped: the cell now has a result; with --baseline, --update stores its size")
	s.NoteIf(f.Timed() && f.New.Speed(results.Encode).BestNanos > tenCallsFit,
		"slow calls: a process makes fewer than ten, so a cost that only later calls pay is not seen")
	if taken := grafted(f); taken != nil {
		const mostNamed = 8
		names := strings.Join(taken[:min(len(taken), mostNamed)], ", ") + when(len(taken) > mostNamed, fmt.Sprint(" and ", len(taken)-mostNamed, " more"))
		s.Note(f.Key.Plugin + " is newer than the base, so it was built with the base's code and today's " + names)
	}
	c.noteCounts(s, f)
}

func grafted(f *gate.Finding) []string {
	if f.Old == nil {
		return nil
	}
	return f.Old.Plugin.Grafted
}

func (c check) noteCounts(s *doc.Section, f *gate.Finding) {
	for _, cell := range []*results.Cell{f.Old, f.New} {
		if cell != nil && cell.Counts != nil && cell.Counts.Error != "" {
			s.Note("the instructions of " + f.Key.Plugin + " were not counted: " + cell.Counts.Error)
		}
	}
	s.NoteIf(f.Old.Instructions(results.Encode) > 0 && f.New != nil && f.New.Counts == nil && c.Gate.Instructions == nil,
		"the baseline's counts of instructions were not compared; that takes --instructions")
	if c.Gate.Instructions == nil || f.New.Instructions(results.Encode) == 0 {
		return
	}
	counted := f.Old.Instructions(results.Encode) > 0
	if counted && f.Old.Counts.Method != f.New.Counts.Method {
		s.Note("counts do not compare: the base's are by " + f.Old.Counts.Method + ", and the head's by " + f.New.Counts.Method)
	} else {
		s.Note("instructions are by " + f.New.Counts.Method)
	}
	s.NoteIf(!counted && f.Old != nil && f.Old.Counts == nil && !c.Accepted, "the baseline has no counts; --update stores them")
	for _, d := range results.Directions {
		s.NoteIf(f.Disagrees(d), fmt.Sprintf("time and instructions disagree for %s to %s; "+
			"counts do not see caches, branch prediction or the placing of code", f.Key.Plugin, d))
	}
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
