package show

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"strings"
	"testing"

	"github.com/entrobench/entrobench/results"
)

func written(t testing.TB, format string, s Subject) string {
	t.Helper()
	var text bytes.Buffer
	if err := Write(&text, format, s); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func withNeeds(t *testing.T, r *results.Run, needs results.Needs) Subject {
	t.Helper()
	s, err := WithNeeds(Run(r), needs)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestFormatsNeedNoResults(t *testing.T) {
	for want, like := range map[string]Subject{
		"table json csv markdown bench junit html svg png":                       Run(&results.Run{}),
		"table json csv markdown bench bench-base bench-head junit html svg png": Check(nil),
		"table json csv markdown junit html svg png":                             Comparison(nil),
		"table json csv markdown bench html svg png":                             Curves(&results.Run{}),
		"table json csv markdown html svg png":                                   Several(nil),
		"table json csv markdown":                                                Listing(nil),
		"table json markdown":                                                    Sheet{},
	} {
		if got := strings.Join(Formats(like), " "); got != want {
			t.Errorf("%T has %s, want %s", like, got, want)
		}
	}
}

func TestAnswersNeedsNamesTheFormatsThatDo(t *testing.T) {
	plain := Run(timedRun())
	asked := withNeeds(t, timedRun(), results.Needs{Link: 1})
	for _, format := range Formats(plain) {
		differs := written(t, format, plain) != written(t, format, asked)
		if AnswersNeeds(format) != differs {
			t.Errorf("AnswersNeeds(%q) is %v", format, !differs)
		}
	}
}

func TestSpeedsOfDifferentMachinesAreMarked(t *testing.T) {
	r := made(3, 1, "a")
	r.Cells[1].Machine = &results.Machine{CPU: "b"}
	text := written(t, "table", withNeeds(t, r, results.Needs{MinDecode: 1}))
	hasPareto := strings.Contains(text, " E D")
	if !strings.Contains(text, "MB/s*") || hasPareto || !strings.Contains(text, "no timed coder") {
		t.Error(text)
	}
}

func TestTerminalAnswersAsThePageDoes(t *testing.T) {
	answers := map[string]results.Needs{
		"use coder3": {Link: 25}, "use " + markup: {Link: 0.1}, "use coder2": {MinDecode: 45}, "sending it raw": {Link: 100},
	}
	for want, needs := range answers {
		text := written(t, "table", withNeeds(t, made(4, 3, "a"), needs))
		if !strings.Contains(text, ": "+want) {
			t.Errorf("%+v:\n%s", needs, text)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	s := Run(made(3, 3, "a"))
	for format, want := range map[string]string{
		"markdown": "| &lt;/script&gt;&lt;b&gt;x |",
		"csv":      "\n'=1+1,",
		"svg":      "&lt;/script&gt;&lt;b&gt;x",
	} {
		text := written(t, format, s)
		if !strings.Contains(text, want) || format != "csv" && strings.Contains(text, "<b>") {
			t.Errorf("%s:\n%s", format, text)
		}
	}
	if err := xml.Unmarshal([]byte(written(t, "svg", s)), new(any)); err != nil {
		t.Error(err)
	}
	if _, err := png.Decode(strings.NewReader(written(t, "png", s))); err != nil {
		t.Error(err)
	}
}

func TestUnfinishedPickHasNoAnswer(t *testing.T) {
	for planned, wanted := range map[int]bool{4: true, 5: false} {
		r := made(4, 1, "a")
		r.Planned, r.Search = planned, &results.Search{Goals: []results.Goal{{Dataset: "d"}}, Tried: 5}
		for format, answer := range map[string]string{"table": "the choice", "csv": "the choice", "json": `"verdict"`} {
			if text := written(t, format, Stored(r)); strings.Contains(text, answer) != wanted {
				t.Errorf("with %d planned:\n%s", planned, text)
			}
		}
	}
}
