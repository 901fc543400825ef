package spec

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

var declared = []Param{
	{Name: "level", Type: Int, Default: "3", Min: 1, Max: 9},
	{Name: "window", Type: Size, Default: "1MB", Max: 1e9},
	{Name: "command", Type: Text},
	{Name: "models", Type: List},
}

func bind(text string) (string, error) {
	s, err := Parse(text)
	if err != nil {
		return "", err
	}
	settings, err := s.Bind(declared)
	var specs []string
	for _, setting := range settings {
		specs = append(specs, setting.Spec.String())
	}
	return strings.Join(specs, " "), err
}

func TestCanonicalSettings(t *testing.T) {
	for text, want := range map[string]string{
		"x":                               "x",
		" x : Window=1024KiB , LEVEL=03 ": "x:level=3,window=1MiB",
		"x:level=1..3":                    "x:level=1 x:level=2 x:level=3",
		"x:level=[1;8..9]":                "x:level=1 x:level=8 x:level=9",
		`x:command='a,b ''c'''`:           `x:command="a,b 'c'"`,
		"x:command=xz -{level}":           "x:command=xz -{level}",
		"x:models=[kt:order=1,a=2;ppm]":   "x:models=[kt:order=1,a=2;ppm]",
		`C:\coders\x.exe#y:level=2`:       `C:\coders\x.exe#y:level=2`,
	} {
		if got, err := bind(text); got != want || err != nil {
			t.Errorf("%s: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                     "no name",
		"x:level":              "key=value",
		"x:level=1,level=2":    "twice",
		"x:level=2.5":          "whole number",
		"x:level=9..1":         "backwards",
		"x:level=0":            "out of range (1..9)",
		"x:level=1..999999999": "more than 10000",
		"x:window='1,5MB'":     "a size",
		"x:command='open":      "not closed",
		"x:models=[a;b":        "not closed",
		"x:lvel=1":             `did you mean "level"`,
	} {
		if _, err := bind(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"x:level=1..3", `'a:b':command="q""q",models=[a:b=[1;2];'x;y']`, `C:\x#y:window=[1KB;2]`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Parse(text)
		if err != nil || len(s.String()) > maxLength {
			return
		}
		if again, err := Parse(s.String()); err != nil || !reflect.DeepEqual(s, again) {
			t.Fatalf("%q is written as %q, which reads as %+v, %v", text, s, again, err)
		}
		settings, _ := s.Bind(declared)
		for _, setting := range settings {
			setting.Values.Int("level")
			setting.Values.Size("window")
			setting.Values.List("models")
		}
	})
}
