package format

import (
	"encoding/xml"
	"io"

	"github.com/entrobench/entrobench/results/show/internal/doc"
)

var junitFormat = Format{
	Name:      "junit",
	Suits:     func(d doc.Document) bool { return d.Cases != nil },
	Write:     writeJUnit,
	recognize: startsWith(`<\?xml .*\n<testsuites>\n  <testsuite name="entrobench"`),
}

type junitFile struct {
	XMLName xml.Name   `xml:"testsuites"`
	Suite   junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string       `xml:"classname,attr"`
	Name    string       `xml:"name,attr"`
	Failure *junitReason `xml:"failure"`
	Skipped *junitReason `xml:"skipped"`
	Output  string       `xml:"system-out,omitempty"`
}

type junitReason string

// MarshalXML writes the text twice: GitLab shows an element's content, and other readers its message.
func (r junitReason) MarshalXML(e *xml.Encoder, start xml.StartElement) error {
	start.Attr = append(start.Attr, xml.Attr{Name: xml.Name{Local: "message"}, Value: string(r)})
	return e.EncodeElement(string(r), start)
}

func writeJUnit(w io.Writer, d doc.Document) error {
	cases := d.Cases()
	suite := junitSuite{Name: "entrobench", Tests: len(cases)}
	for _, c := range cases {
		element := junitCase{Class: c.Class, Name: c.Name, Output: c.Output}
		switch c.Status {
		case doc.Failed:
			element.Failure = new(junitReason(c.Reason))
			suite.Failures++
		case doc.Skipped:
			element.Skipped = new(junitReason(c.Reason))
			suite.Skipped++
		}
		suite.Cases = append(suite.Cases, element)
	}
	text, err := xml.MarshalIndent(junitFile{Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	return err
}
