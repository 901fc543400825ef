package show

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/dustin/go-humanize"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/gate"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// verdict is the first word of a check.
func (c check) verdict() string {
	word := overall(c.Failed(), c.Void())
	switch {
	case c.Accepted:
		return "ACCEPTED"
	case word == "PASS" && c.Undecided():
		return "UNDECIDED"
	}
	return word
}

func (c check) title() string {
	var verdicts []gate.Verdict
	for _, f := range c.Findings {
		verdicts = append(verdicts, f.Verdict)
	}
	grew := 0
	for _, t := range c.Totals {
		if t.Verdict == gate.Regressed {
			grew++
		}
	}
	return c.verdict() + " against " + c.Gate.Base + ": " + when(grew > 0, plural(grew, "total")+" regressed; ") + tally(verdicts)
}

// summary has the verdict, each coder's totals and both commits.
func (c check) summary() doc.Section {
	s := doc.Section{
		Title:  c.title(),
		Header: []string{"total", "files", "metric", "base", "head", "change", ""},
		Words:  []int{0, 2, 6},
	}
	for _, t := range c.Totals {
		base, head := humanize.Commaf(t.Base), humanize.Commaf(t.Head)
		s.AddRow(t.Label(), strconv.Itoa(t.Files), "size", base, head, percent(&t.Change), string(t.Verdict))
		for _, m := range []results.Metric{results.Metrics[0], results.Instructions} {
			for _, d := range results.Directions {
				// The total of one file is in the rows that follow.
				if change := t.ChangeIn(d, m.Unit); change != nil && t.Files > 1 {
					s.AddRow("", "", d.String()+" "+m.Name, "", "", percent(change))
				}
			}
		}
	}
	s.DropEmptyColumns()
	if c.Gate.BaseCommit != "" && c.Commit != nil {
		s.Note(fmt.Sprintf("base %.12s, head %.12s", c.Gate.BaseCommit, c.Commit.ID) + when(c.Commit.Dirty, " with uncommitted changes"))
	}
	return s
}

func totalRecords(totals []*gate.Total) (records []doc.Record) {
	for _, t := range totals {
		var r doc.Record
		r.Add("plugin", t.Plugin)
		r = append(r, workloadFields(t.Workload)...)
		r.Add("files", t.Files)
		r.Add("base_bytes", int64(t.Base))
		r.Add("head_bytes", int64(t.Head))
		r.Add("size_change", t.Change)
		r.AddOptional("verdict", t.Verdict)
		for _, d := range results.Directions {
			r.AddOptional(d.String()+"_time_change", t.ChangeIn(d, results.MeanTime))
			r.AddOptional(d.String()+"_instructions_change", t.ChangeIn(d, results.Instructions.Unit))
		}
		records = append(records, r)
	}
	return records
}

// growths names the functions that grew, if the check has profiles.
func (c check) growths() []doc.Section {
	const most = 10
	if len(c.Profiles()) == 0 {
		return nil
	}
	s := doc.Section{
		Title:  "Functions that grew, in instructions",
		Header: []string{"plugin", "to", "function", "base", "head", "of the whole"},
		Words:  []int{0, 1, 2},
	}
	all := c.Growths()
	for _, g := range all[:min(len(all), most)] {
		// The start of a Go function's import path takes room, and says little.
		name := g.Function[strings.LastIndex(strings.Split(g.Function, "[")[0], "/")+1:]
		s.AddRow(g.Plugin, g.Direction, name, humanize.Comma(g.Base), humanize.Comma(g.Head), percent(&g.Share))
	}
	s.NoteIf(len(all) == 0, "none grew by 0.05% of the whole")
	return []doc.Section{s}
}

// nextSteps says what to do about a check that has not passed.
func (c check) nextSteps() (sections []doc.Section) {
	if len(c.Command) == 0 || !c.Failed() && !c.Undecided() {
		return nil
	}
	again := doc.Section{Title: "To repeat this check", Code: []string{shellescape.QuoteCommand(c.repeatCommand())}}
	rows := c.allRows()
	worst := slices.IndexFunc(rows, func(r checkRow) bool { return r.verdict == gate.Regressed && r.cost != "" })
	if worst < 0 {
		return []doc.Section{again}
	}
	r := rows[worst]
	again.NoteIf(r.isTime() && len(c.Profiles()) == 0, "Add --profile DIR to name the functions that grew.")
	again.NoteIf(slices.ContainsFunc(c.Totals, func(t *gate.Total) bool { return t.Change < 0 }) && r.cost == results.SizeCost,
		"Add --size-by total to let some files grow while the total shrinks.")
	if c.Gate.BaseCommit == "" {
		return []doc.Section{again}
	}
	return []doc.Section{again, acceptance(r)}
}

// acceptance gives the entry that would accept a regression.
func acceptance(r checkRow) doc.Section {
	entry := []string{"accept:", "  - plugin: " + strconv.Quote(r.plugin), "    metric: " + r.cost}
	if r.change != nil {
		const room = 1.1
		most := *cmp.Or(r.high, r.change)
		entry = append(entry, "    up-to: "+significant(100*room*most)+"%")
	}
	return doc.Section{
		Title: "If it is intended, commit an entry like this in .entrobench-accept.yaml",
		Code:  append(entry, "    reason: WHY"),
	}
}

// repeatCommand names the base by its commit, and leaves out where the output went.
func (c check) repeatCommand() (command []string) {
	if c.Variables != nil {
		command = append([]string{"env"}, c.Variables...)
	}
	for i := 0; i < len(c.Command); i++ {
		flag, _, joined := strings.Cut(c.Command[i], "=")
		isRef := flag == "--base-ref" && c.Gate.BaseCommit != ""
		if !isRef && !slices.Contains([]string{"-o", "--output", "--export", "--format"}, flag) {
			command = append(command, c.Command[i])
			continue
		}
		if isRef {
			command = append(command, flag, c.Gate.BaseCommit)
		}
		if !joined {
			i++
		}
	}
	return command
}
