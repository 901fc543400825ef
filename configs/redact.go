package configs

import "regexp"

// urlSecrets matches an address, and keeps all but its user, password and query.
var urlSecrets = regexp.MustCompile(`(https?://)(?:[^/\s]*@)?([^?\s]*)\S*`)

// Redact returns an argument or an address without the secrets that a URL in it may hold.
func Redact(text string) string { return urlSecrets.ReplaceAllString(text, "$1$2") }
