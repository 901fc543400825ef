package configs

import (
	"errors"
	"regexp"
	"strings"
)

// mask stands where Redact took something out.
const mask = "***"

// schemeEnd matches up to where a URL's user name would start, even if a slash is missing.
var schemeEnd = regexp.MustCompile(`(?i)https?:[/\\]+|://`)

// Redact returns an argument or an address without the secrets that a URL in it
// may hold: the user name, the password, the query and the fragment.
//
// It does not parse the URL, since people paste passwords that make it invalid,
// or valid with another meaning. Anything from the scheme to the text's last @
// may be a password, and anything after the first ? or # may be a token. So give
// it one argument at a time: in a longer text it would hide too much.
func Redact(text string) string {
	scheme := schemeEnd.FindStringIndex(text)
	if scheme == nil {
		return text
	}
	head, rest := text[:scheme[1]], text[scheme[1]:]
	at := strings.LastIndex(rest, "@")
	if query := strings.IndexAny(rest, "?#"); query >= 0 {
		if query < at {
			return head + mask // either side of the @ may be the secret
		}
		rest = rest[:query+1] + mask
	}
	if at >= 0 {
		rest = mask + rest[at:]
	}
	return head + rest
}

// RedactError returns err itself unless its message may hold a secret.
func RedactError(err error) error {
	if err == nil {
		return nil
	}
	if message := Redact(err.Error()); message != err.Error() {
		return errors.New(message)
	}
	return err
}

// RedactCommand returns a command line without its secrets. A mirror that lacks
// its scheme is no URL to Redact, and may hold a password all the same.
func RedactCommand(args []string) (redacted []string) {
	for i, arg := range args {
		value, joined := strings.CutPrefix(arg, "--mirror=")
		isMirror := joined || i > 0 && args[i-1] == "--mirror"
		if isMirror && !schemeEnd.MatchString(value) && strings.ContainsAny(value, "@?") {
			arg = strings.TrimSuffix(arg, value) + mask
		}
		redacted = append(redacted, Redact(arg))
	}
	return redacted
}
