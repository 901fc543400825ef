package format

// A report can be told by its first bytes. That lets an export replace an earlier
// one and no other file, and keeps reports out of the data.

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

const (
	mark = "entrobench report"
	// commentMark is invisible in Markdown and SVG.
	commentMark = "<!-- " + mark + " -->\n"
)

// IsReport reports whether a file that starts with these bytes was exported in any format.
func IsReport(start []byte) bool {
	return slices.ContainsFunc(All, func(f Format) bool { return f.recognize != nil && f.recognize(start) })
}

// startsWith recognizes a text whose start matches any of the regular expressions.
func startsWith(patterns ...string) func([]byte) bool {
	pattern := regexp.MustCompile(`^(?:` + strings.Join(patterns, "|") + `)`)
	return func(start []byte) bool {
		// Git may have changed the line ends of a committed report.
		return pattern.Match(bytes.ReplaceAll(start, []byte("\r\n"), []byte("\n")))
	}
}
