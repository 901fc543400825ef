package configs

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
)

// userAndPassword matches the start of an address that lacks its scheme. A drive letter is too short to match.
var userAndPassword = regexp.MustCompile(`^[^/\\:]{2,}:.*@`)

// IsAddress reports whether text was meant as a URL, even a malformed one, and not as a path.
func IsAddress(text string) bool {
	return schemeEnd.MatchString(text) || userAndPassword.MatchString(text)
}

// These errors never quote the address: when it is malformed, nothing tells which part is secret.
var (
	errScheme    = errors.New("an address must start with the scheme http, https or file, a colon and two slashes")
	errMalformed = errors.New("the address is malformed; in a user name or password write / as %2F, # as %23, " +
		"? as %3F, % as %25 and a space as %20, and after the host write @ as %40")
)

// ParseSource reads the place of a corpus: a mirror, or a dataset's url or
// fallback. A local path comes back as the Path of a URL without a scheme.
func ParseSource(text string) (*url.URL, error) {
	if !IsAddress(text) {
		return &url.URL{Path: text}, nil
	}
	scheme, rest, _ := strings.Cut(strings.TrimSpace(text), "://")
	scheme = strings.ToLower(scheme)
	if scheme == "file" {
		return &url.URL{Path: rest}, nil
	}
	if scheme != "http" && scheme != "https" {
		return nil, errScheme
	}
	// In user:12/34@host, a parser sees the host "user", and would send it the rest of the password.
	hostEnd := strings.IndexAny(rest, "/?#")
	if hostEnd >= 0 && strings.Contains(rest[hostEnd:], "@") {
		return nil, errMalformed
	}
	address, err := url.Parse(scheme + "://" + rest)
	if err != nil || address.Host == "" {
		return nil, errMalformed
	}
	return address, nil
}

func checkSource(key, text string) error {
	if _, err := ParseSource(text); err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}
