package show

import (
	"io"
	"regexp"
	"slices"
	"strings"
)

func writeMarkdown(w io.Writer, subject Subject) error {
	blocks := []string{commentMark}
	for _, s := range subject.sections(true) {
		if s.title != "" {
			blocks = append(blocks, "### "+markdownText(s.title)+"\n")
		}
		if len(s.rows) > 0 {
			blocks = append(blocks, s.markdownTable())
		}
		var notes strings.Builder
		for _, note := range s.notes {
			notes.WriteString("- " + blockMark.ReplaceAllString(markdownText(note), `$1\$2`) + "\n")
		}
		if notes.Len() > 0 {
			blocks = append(blocks, notes.String())
		}
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

func (s *section) markdownTable() string {
	var b strings.Builder
	for i, row := range append([][]string{s.header}, s.rows...) {
		for _, cell := range row {
			b.WriteString("| " + markdownText(cell) + " ")
		}
		b.WriteString("|\n")
		if i > 0 {
			continue
		}
		for col := range row {
			if slices.Contains(s.words, col) {
				b.WriteString("|:--")
			} else {
				b.WriteString("|--:")
			}
		}
		b.WriteString("|\n")
	}
	return b.String()
}

var (
	inlineMark = regexp.MustCompile("[\\\\`*_\\[\\]|~$#]")
	// blockMark would start a list at the head of a note.
	blockMark = regexp.MustCompile(`^(\d*)([-+.)])`)
	// A word joiner keeps forges from making mentions and links of names.
	entities = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "@&#8288;", "://", ":&#8288;//", "www.", "www&#8288;.")
)

func markdownText(s string) string {
	return entities.Replace(inlineMark.ReplaceAllString(Printable(s), `\$0`))
}
