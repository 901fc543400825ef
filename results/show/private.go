package show

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
)

// A private text is shown without the folders of any absolute path, which hold
// user names and the values of variables such as HOME and TMPDIR.
type private string

var (
	homeFolder = regexp.MustCompile(`(?i)(?:[A-Z]:)?[/\\](?:home|Users)[/\\][^/\\,"']+|^/root\b`)
	folders    = regexp.MustCompile(`(^|[\s=:"'(\[;])(?:~|[A-Za-z]:|)(?:[/\\][^/\\,;=<>"']+)+[/\\]`)
)

func (p private) String() string {
	text := string(p)
	if strings.ContainsAny(text, `/\`) {
		if home, err := os.UserHomeDir(); err == nil && len(home) > 1 {
			text = strings.ReplaceAll(text, home, "~")
		}
		text = folders.ReplaceAllString(homeFolder.ReplaceAllString(text, "~"), "$1…/")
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
