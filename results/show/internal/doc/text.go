package doc

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// Printable spells out control characters, so that a name cannot break a line
// or steer the terminal.
func Printable(s string) string {
	var b strings.Builder
	for _, c := range s {
		if unicode.IsGraphic(c) {
			b.WriteRune(c)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(c), "'"))
		}
	}
	return b.String()
}

// A Private text is shown without the folders of any absolute path, which hold
// user names and the values of variables such as HOME and TMPDIR.
type Private string

// pathStart is what may stand before a path.
const pathStart = `(^|[\s=:"'(\[;]|(?:^|\s)-[A-Za-z])`

var (
	homeFolder = regexp.MustCompile(pathStart +
		`(?:[A-Za-z]:|(?:\.\./)*\.\.)?[/\\](?:(?:home|Users)[/\\][^/\\,"']+|root\b)`)
	folders = regexp.MustCompile(pathStart + `(?:~|[A-Za-z]:|)(?:[/\\][^/\\,;=<>"']+)+[/\\]`)
)

func (p Private) String() string {
	text := string(p)
	if strings.ContainsAny(text, `/\`) {
		home, _ := os.UserHomeDir()
		text = homeFolder.ReplaceAllString(text, "$1~")
		text = folders.ReplaceAllString(text, "$1…/")
		if rest, ends := strings.CutSuffix(text, "…/"+filepath.Base(home)); ends {
			text = rest + "~"
		}
	}
	return Printable(text)
}

// MarshalJSON gives the text as String does.
func (p Private) MarshalJSON() ([]byte, error) { return json.Marshal(p.String()) }

func privately(texts []string) []Private {
	all := make([]Private, len(texts))
	for i, text := range texts {
		all[i] = Private(text)
	}
	return all
}
