package show

import (
	"fmt"
	"strings"

	"github.com/entrobench/entrobench/results/gate"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

func (c check) data() any {
	var findings []doc.Record
	for _, f := range c.Findings {
		var r doc.Record
		r.Add("plugin", f.Key.Plugin)
		r.Add("file", f.Key.File)
		r.Add("verdict", f.Verdict)
		r.Add("metrics", checkRecords(findingRows(f)))
		r.AddOptional("not_measured", f.Unmeasured())
		r.AddOptional("same_code", f.New != nil && f.New.Plugin.SameAsBase)
		r.AddOptional("grafted", grafted(f))
		findings = append(findings, r)
	}
	data := newData()
	data.Add("passed", !c.Failed() && c.Void() == nil)
	data.Add("verdict", strings.ToLower(c.verdict()))
	data.Add("speed_tested", c.Timed())
	data.AddOptional("void", reason(c.Void()))
	data.Add("run", c.Header)
	data.AddOptional("totals", totalRecords(c.Totals))
	data.Add("findings", findings)
	data.AddOptional("functions", c.Growths())
	data.Add("cells", cellRecords(c.Cells))
	return data
}

func (c check) rows() []doc.Record { return checkRecords(c.allRows()) }

func checkRecords(rows []checkRow) (records []doc.Record) {
	for _, row := range rows {
		var r doc.Record
		r.Add("verdict", row.verdict)
		r.Add("plugin", row.plugin)
		r.Add("file", row.file)
		r.Add("metric", row.metric)
		r.AddOptional("unit", row.unit)
		r.AddOptional("base", row.base)
		r.AddOptional("head", row.head)
		r.AddOptional("change", row.change)
		r.AddOptional("low", row.low)
		r.AddOptional("high", row.high)
		r.Add("threshold", row.threshold)
		r.AddOptional("pairs", row.pairs)
		r.AddOptional("outcome", row.outcome)
		r.AddOptional("error", row.errorText)
		records = append(records, r)
	}
	return records
}

func (c check) cases() (cases []doc.Case) {
	for _, f := range c.Findings {
		cases = append(cases, c.findingCase(f))
	}
	for _, t := range c.Totals {
		if t.Verdict == "" {
			continue
		}
		line := fmt.Sprint("size ", t.Verdict, " ", percent(&t.Change))
		test := doc.Case{Class: t.Plugin, Name: totalRow(t).file, Reason: line, Output: line + "\n"}
		if c.Fails(t.Verdict) {
			test.Status = doc.Failed
		}
		cases = append(cases, test)
	}
	return append(cases, voidCases("check", c.Void())...)
}

// findingCase has every metric in its output, and the worst as its reason.
func (c check) findingCase(f *gate.Finding) doc.Case {
	test := doc.Case{Class: f.Key.Plugin, Name: fileLabel(f.Key)}
	var worst []string
	for _, r := range findingRows(f) {
		words := strings.Fields(fmt.Sprintln(r.metric, r.verdict, r.changeText(), r.intervalText(), r.errorText))
		line := strings.Join(words, " ")
		test.Output += line + "\n"
		if r.verdict == f.Verdict {
			worst = append(worst, line)
		}
	}
	test.Output += when(!f.Timed(), c.untimedNote(f)+"\n")
	test.Reason = strings.Join(worst, "; ")
	switch {
	case c.Fails(f.Verdict):
		test.Status = doc.Failed
	case f.Verdict == gate.Undecided || f.Verdict == gate.New || f.Verdict == gate.Kept:
		test.Status = doc.Skipped
	}
	return test
}
