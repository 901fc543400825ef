package show

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// Comparison shows what changed between two stored runs.
func Comparison(c *results.Comparison) Subject { return comparison{c} }

type comparison struct {
	*results.Comparison
}

func (c comparison) document() doc.Document {
	return doc.Document{Sections: c.sections, Data: c.data, Rows: c.rows, Cases: c.cases, Page: pageOf(c)}
}

const indicativeNote = "speeds are indicative and decide nothing: separate runs differ by chance; " +
	"~ is p ≥ 0.05, + is faster. To test speed, use entrobench check"

func (c comparison) sections(wide bool) []doc.Section {
	const mostInFull = 30 // a longer comparison leaves out the cells with nothing to say
	s := doc.Section{
		Header: []string{"outcome", "plugin", "file", "old", "new", "size", "encode", "decode"},
		Words:  []int{0, 1, 2},
	}
	var outcomes []results.Outcome
	var failed []*results.Cell
	for _, change := range c.Changes {
		outcomes = append(outcomes, change.Outcome)
		if change.Outcome == results.Broken || change.Outcome == results.Lost && change.New != nil {
			failed = append(failed, change.New)
		}
		same := change.Outcome == results.Same
		timed := change.Encode != nil
		if same && !timed && len(c.Changes) > mostInFull {
			continue
		}
		s.AddRow(
			string(change.Outcome), change.Key.Plugin, fileLabel(change.Key),
			sizeOf(change.Old), sizeOf(change.New), when(!same, percent(change.Size)),
			speedChange(change.Encode), speedChange(change.Decode),
		)
		s.NoteIf(timed, indicativeNote)
		s.NoteIf(timed && !sameMachine(change), mixedNote)
	}
	noteLibraries(&s, "old", c.Old, "new", c.New)
	s.Notes = append(s.Notes, c.Warnings()...)
	s.Note(reason(c.Void()))
	s.Title = overall(c.Failed(), c.Void()) + ": " + tally(outcomes)
	s.DropEmptyColumns()
	return append([]doc.Section{s}, remarks(failed, wide)...)
}

func sameMachine(c *results.Change) bool { return c.Old.Machine.Type() == c.New.Machine.Type() }

func sizeOf(c *results.Cell) string {
	switch {
	case c == nil:
		return ""
	case c.Status != results.OK:
		return string(c.Status)
	case c.Kind == results.Coded:
		return humanize.Comma(c.EncodedBytes) + " B"
	}
	return optional("%.4f bits", c.Rate)
}

func speedChange(s *results.SpeedChange) string {
	switch {
	case s == nil:
		return ""
	case s.P >= 0.05:
		return "~"
	}
	return fmt.Sprintf("%+.1f%%", 100*s.Relative())
}

func (c comparison) cases() (cases []doc.Case) {
	for _, change := range c.Changes {
		test := doc.Case{Class: change.Key.Plugin, Name: fileLabel(change.Key)}
		switch {
		case change.Outcome.Fails():
			test.Status = doc.Failed
			test.Reason = string(change.Outcome) + " " + percent(change.Size)
		case change.New.Status == results.Skipped:
			test.Status = doc.Skipped
			test.Reason = change.New.Error
		}
		cases = append(cases, test)
	}
	return append(cases, voidCases("compare", c.Void())...)
}

// voidCases has one failed case if a command was void, so that CI does not show it as passed.
func voidCases(command string, void error) []doc.Case {
	if void == nil {
		return nil
	}
	return []doc.Case{{Class: "entrobench", Name: command, Status: doc.Failed, Reason: void.Error()}}
}

func (c comparison) picture(p *page) {
	c.pictureChanges(p)
	p.source = "old"
	p.addOrigin(c.Old)
	p.source = "new"
	p.addOrigin(c.New)
}

func (c comparison) pictureChanges(p *page) {
	chart := newChangeChart("Changes between two runs. Sizes are exact; times are only indicative")
	for _, change := range c.Changes {
		plugin, file := change.Key.Plugin, fileLabel(change.Key)
		if change.Size != nil && change.Outcome != results.Same {
			p.addChange(chart, plugin, file, "size", *change.Size, nil, nil)
		}
		addTime := func(metric string, s *results.SpeedChange) {
			if s != nil && sameMachine(change) {
				low, high := timeInterval(s)
				p.addChange(chart, plugin, file, metric, s.New.Nanos/s.Old.Nanos-1, low, high)
			}
		}
		addTime("encode time", change.Encode)
		addTime("decode time", change.Decode)
	}
	p.Changes.Add(chart, c.sections(true)...)
}

// timeInterval bounds a relative change in time by the far ends of both runs' intervals, if they have them.
func timeInterval(s *results.SpeedChange) (low, high *float64) {
	if s.Old.Few || s.New.Few {
		return nil, nil
	}
	return new(s.New.FastNanos/s.Old.SlowNanos - 1), new(s.New.SlowNanos/s.Old.FastNanos - 1)
}
