package show

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// A private text is shown without the folders of any absolute path, which hold
// user names and the values of variables such as HOME and TMPDIR.
type private string

// start is what may stand before a path.
const start = `(^|[\s=:"'(\[;]|(?:^|\s)-[A-Za-z])`

var (
	homeFolder = regexp.MustCompile(start + `(?:[A-Za-z]:|(?:\.\./)*\.\.)?[/\\](?:(?:home|Users)[/\\][^/\\,"']+|root\b)`)
	folders    = regexp.MustCompile(start + `(?:~|[A-Za-z]:|)(?:[/\\][^/\\,;=<>"']+)+[/\\]`)
)

func (p private) String() string {
	text := string(p)
	if strings.ContainsAny(text, `/\`) {
		home, _ := os.UserHomeDir()
		text = folders.ReplaceAllString(homeFolder.ReplaceAllString(text, "$1~"), "$1…/")
		if rest, ends := strings.CutSuffix(text, "…/"+filepath.Base(home)); ends {
			text = rest + "~"
		}
	}
	return Printable(text)
}

func (p private) MarshalJSON() ([]byte, error) { return json.Marshal(p.String()) }

func privately(texts []string) []private {
	all := make([]private, len(texts))
	for i, text := range texts {
		all[i] = private(text)
	}
	return all
}
