package show

import (
	"encoding/xml"
	"io"

	"github.com/entrobench/entrobench/results"
)

// A judged subject has parts that pass or fail.
type judged interface {
	cases() []testCase
}

type testCase struct {
	Class   string   `xml:"classname,attr"`
	Name    string   `xml:"name,attr"`
	Failure *message `xml:"failure"`
	Skipped *message `xml:"skipped"`
	Output  string   `xml:"system-out,omitempty"`
}

type message struct {
	Text string
}

// MarshalXML writes the text twice: GitLab shows an element's content, and other readers its message.
func (m message) MarshalXML(e *xml.Encoder, start xml.StartElement) error {
	start.Attr = append(start.Attr, xml.Attr{Name: xml.Name{Local: "message"}, Value: m.Text})
	return e.EncodeElement(m.Text, start)
}

func writeJUnit(w io.Writer, s judged) error {
	type suite struct {
		Name     string     `xml:"name,attr"`
		Tests    int        `xml:"tests,attr"`
		Failures int        `xml:"failures,attr"`
		Skipped  int        `xml:"skipped,attr"`
		Cases    []testCase `xml:"testcase"`
	}
	all := suite{Name: "entrobench", Cases: s.cases()}
	for _, c := range all.Cases {
		if all.Tests++; c.Failure != nil {
			all.Failures++
		} else if c.Skipped != nil {
			all.Skipped++
		}
	}
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   suite    `xml:"testsuite"`
	}{Suite: all}, "", "  ")
	if err == nil {
		_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	}
	return err
}

func (r run) cases() (cases []testCase) {
	for _, c := range r.Cells {
		t := testCase{Class: c.Plugin.Label, Name: fileLabel(c.Key())}
		switch c.Status {
		case results.Failed:
			t.Failure = &message{c.Error}
		case results.Skipped:
			t.Skipped = &message{c.Error}
		}
		cases = append(cases, t)
	}
	return cases
}

func (c comparison) cases() (cases []testCase) {
	for _, change := range c.Changes {
		t := testCase{Class: change.Key.Plugin, Name: fileLabel(change.Key)}
		if change.Outcome.Fails() {
			t.Failure = &message{string(change.Outcome) + " " + percent(change.Size)}
		} else if change.New.Status == results.Skipped {
			t.Skipped = &message{change.New.Error}
		}
		cases = append(cases, t)
	}
	if err := c.Void(); err != nil {
		cases = append(cases, testCase{Class: "entrobench", Name: "compare", Failure: &message{err.Error()}})
	}
	return cases
}
