package format

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/entrobench/entrobench/results/show/internal/doc"
)

var markdownFormat = Format{
	Name:  "markdown",
	Suits: hasSections,
	Write: writeMarkdown,
	// Only an export is marked. A file made by redirecting the output is the user's, and may gain their notes.
	ExportMark: commentMark + "\n",
	recognize:  startsWith(commentMark),
}

func writeMarkdown(w io.Writer, d doc.Document) error {
	var blocks []string
	for _, s := range d.Sections(true) {
		blocks = append(blocks, markdownSection(s)...)
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

func markdownSection(s doc.Section) (blocks []string) {
	if len(s.Rows) > 0 {
		blocks = append(blocks, markdownTable(s))
	}
	if len(s.Notes) > 0 {
		blocks = append(blocks, markdownList(s.Notes))
	}
	if len(s.Code) > 0 {
		blocks = append(blocks, markdownCode(s.Code))
	}
	switch {
	case s.Folded:
		summary := "<details><summary>" + entities.Replace(doc.Printable(s.Title)) + "</summary>\n"
		return slices.Concat([]string{summary}, blocks, []string{"</details>\n"})
	case s.Title != "":
		return slices.Insert(blocks, 0, "### "+markdownText(s.Title)+"\n")
	}
	return blocks
}

// markdownCode makes its fence longer than any in the text.
func markdownCode(lines []string) string {
	text, fence := "", "```"
	for _, line := range lines {
		text += doc.Printable(line) + "\n"
	}
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + "\n" + text + fence + "\n"
}

func markdownTable(s doc.Section) string {
	var b strings.Builder
	writeRow := func(row []string) {
		for _, cell := range row {
			b.WriteString("| " + markdownText(cell) + " ")
		}
		b.WriteString("|\n")
	}
	writeRow(s.Header)
	for col := range s.Header {
		if slices.Contains(s.Words, col) {
			b.WriteString("|:--")
		} else {
			b.WriteString("|--:")
		}
	}
	b.WriteString("|\n")
	for _, row := range s.Rows {
		writeRow(row)
	}
	return b.String()
}

func markdownList(items []string) string {
	var b strings.Builder
	for _, item := range items {
		b.WriteString("- " + blockMark.ReplaceAllString(markdownText(item), `$1\$2`) + "\n")
	}
	return b.String()
}

var (
	inlineMark = regexp.MustCompile("[\\\\`*_\\[\\]|~$#]")
	// blockMark would start a list at the head of a note.
	blockMark = regexp.MustCompile(`^(\d*)([-+.)])`)
	entities  = strings.NewReplacer(
		"&", "&amp;", "<", "&lt;", ">", "&gt;",
		// A word joiner keeps forges from making mentions and links of names.
		"@", "@&#8288;", "://", ":&#8288;//", "www.", "www&#8288;.",
	)
)

func markdownText(s string) string {
	return entities.Replace(inlineMark.ReplaceAllString(doc.Printable(s), `\$0`))
}
