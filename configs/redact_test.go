package configs

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func TestRedact(t *testing.T) {
	for text, want := range map[string]string{
		"https://me:secret@host/a":            "https://***@host/a",
		"HTTPS://me:secret@host/a":            "HTTPS://***@host/a",
		"--mirror=http://me:se/cr%et@host:81": "--mirror=http://***@host:81",
		"https://me:s@e cret@host/a":          "https://***@host/a",
		"https://me:se#cret@host/a":           "https://***",
		"https://secret@host/a":               "https://***@host/a",
		"https://host/a?token=se cret":        "https://host/a?***",
		"https://host/a?token=se@cret":        "https://***",
		"https:/me:secret@host":               "https:/***@host",
		"ftp://me:secret@host":                "ftp://***@host",
		"https://host/a.zip":                  "https://host/a.zip",
		"zstd:lib=/opt/zstd@1.5/libzstd.so":   "zstd:lib=/opt/zstd@1.5/libzstd.so",
		"./coders#fast":                       "./coders#fast",
	} {
		if got := Redact(text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

// FuzzRedact puts any text on both sides of a marker, in each place that can hold a secret.
func FuzzRedact(f *testing.F) {
	for _, awkward := range []string{"", "/", "#", "%", "@", "?", " ", "\n", "12/", "http://"} {
		f.Add(awkward, "")
		f.Add("", awkward)
	}
	f.Fuzz(func(t *testing.T, before, after string) {
		const marker = "SECRET"
		for _, form := range []string{
			"https://me:%s@host/a", "--mirror=HTTP://%s@host", "https://host/a?key=%s", "http://me:x@host#%s",
		} {
			text := fmt.Sprintf(form, before+marker+after)
			redacted := Redact(text)
			if strings.Contains(redacted, marker) || Redact(redacted) != redacted {
				t.Errorf("%q became %q", text, redacted)
			}
			address, err := ParseSource(text)
			if err == nil && strings.Contains(address.Host+address.Path, marker) {
				t.Errorf("%q would be looked for at %q", text, address.Host+address.Path)
			}
		}
	})
}

func TestSuiteErrorsHoldNoSecret(t *testing.T) {
	const files = "files: [{name: f, md5: 0123456789abcdef0123456789abcdef}]"
	for text, want := range map[string]string{
		"mirror: https://me:12/secret@host":                                "%2F",
		"mirror: https://me:secret#@host":                                  "%23",
		"mirror: https://me:secret%@host":                                  "%25",
		"mirror: me:secret@host/a":                                         "scheme",
		"mirror: ftp://me:secret@host":                                     "scheme",
		"mirror: {{https://me:secret@host}}":                               "invalid map key",
		"https://me:secret@a: 1\nhttps://me:secret@a: 2":                   "already defined",
		"threads: 2\n  https://me:secret@host":                             "whole number",
		"datasets: [{name: a, url: https://me:a,secret@host}]":             "in quotes",
		"datasets: [{name: a, url: 'http://me:/secret@h', " + files + "}]": "url: the address is malformed",
	} {
		_, err := load(t, "s.yaml", text)
		if message := fmt.Sprint(err); !strings.Contains(message, want) || strings.Contains(message, "secret") {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	_, err := Load("https://me:secret@host/s.yaml", &pflag.FlagSet{}, nil)
	if err == nil || strings.Contains(err.Error(), "secret") {
		t.Errorf("a suite's URL: got %v", err)
	}
}
