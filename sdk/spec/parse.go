// Package spec reads the notation name:key=value,... that selects a plugin or
// a generator, and checks it against declared parameters.
//
//	spec   = name [ ":" arg { "," arg } ]
//	name   = quoted | text up to the first ":" that follows no drive letter
//	arg    = key "=" ( quoted | list | text up to the next "," )
//	list   = "[" item { ";" item } "]"
//	item   = quoted | text with balanced brackets, such as a spec
//	quoted = text in ' or ", in which that mark is written twice
//
// A backslash is never special, so Windows paths need no escaping.
package spec

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxLength keeps a spec, once escaped, within one line of a results file.
const maxLength = 4096

// A Spec is a name with arguments, before they are checked.
type Spec struct {
	Name string
	Args []Arg
}

// An Arg is key=value, or key=[item;item] if List is set.
type Arg struct {
	Key   string
	Items []string
	List  bool
}

var (
	driveLetter = regexp.MustCompile(`^[A-Za-z]:[\\/]`)
	argKey      = regexp.MustCompile(`^\s*([A-Za-z][A-Za-z0-9_-]*)\s*=\s*`)
)

// Parse reads a spec. Keys are lower-cased, and space around parts is dropped.
func Parse(text string) (Spec, error) {
	if len(text) > maxLength {
		return Spec{}, fmt.Errorf("spec of %d bytes is over the limit of %d", len(text), maxLength)
	}
	s, err := parse(strings.TrimSpace(text))
	if err != nil {
		return Spec{}, fmt.Errorf("spec %q: %w", text, err)
	}
	return s, nil
}

func parse(text string) (s Spec, err error) {
	if !utf8.ValidString(text) {
		return s, errors.New("is not UTF-8")
	}
	drive := driveLetter.FindString(text)
	rest := text[len(drive):]
	if drive == "" && startsQuoted(rest) {
		s.Name, rest, err = cutQuoted(rest)
	} else {
		s.Name, rest = cutBare(text, len(drive), ':')
	}
	if err == nil && s.Name == "" {
		err = errors.New("has no name")
	}
	for separator := ":"; err == nil && rest != ""; separator = "," {
		if !strings.HasPrefix(rest, separator) {
			return s, fmt.Errorf("expected %q before %q; to keep quotes or brackets in a value, quote all of it", separator, rest)
		}
		var arg Arg
		if arg, rest, err = cutArg(rest[1:]); err == nil && s.Has(arg.Key) {
			err = fmt.Errorf("gives %s twice", arg.Key)
		}
		s.Args = append(s.Args, arg)
	}
	return s, err
}

func cutArg(text string) (arg Arg, rest string, err error) {
	key := argKey.FindStringSubmatch(text)
	if key == nil {
		return arg, "", fmt.Errorf("expected key=value at %q; quote a value that holds a comma, and write lists as [a;b]", text)
	}
	arg.Key, text = strings.ToLower(key[1]), text[len(key[0]):]
	var value string
	switch {
	case strings.HasPrefix(text, "["):
		arg.List = true
		arg.Items, rest, err = cutList(text)
		return arg, rest, err
	case startsQuoted(text):
		value, rest, err = cutQuoted(text)
	default:
		value, rest = cutBare(text, 0, ',')
	}
	arg.Items = []string{value}
	return arg, rest, err
}

// cutBare ends a value at the first stop at or after from.
func cutBare(text string, from int, stop byte) (value, rest string) {
	end := len(text)
	if i := strings.IndexByte(text[from:], stop); i >= 0 {
		end = from + i
	}
	return strings.TrimSpace(text[:end]), text[end:]
}

func startsQuoted(text string) bool {
	return strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'")
}

func cutQuoted(text string) (value, rest string, err error) {
	mark := text[:1]
	for rest = text[1:]; ; rest = rest[1:] {
		part, after, closed := strings.Cut(rest, mark)
		if !closed {
			return "", "", fmt.Errorf("the quote at %s is not closed", text)
		}
		value, rest = value+part, after
		if !strings.HasPrefix(rest, mark) {
			return value, strings.TrimSpace(rest), nil
		}
		value += mark
	}
}

func cutList(text string) (items []string, rest string, err error) {
	for rest = text; !strings.HasPrefix(rest, "]"); {
		var item string
		if rest = strings.TrimSpace(rest[1:]); startsQuoted(rest) {
			item, rest, err = cutQuoted(rest)
		} else if item, rest, err = cutItem(rest); err == nil && item == "" {
			err = fmt.Errorf("the list %s has an empty item", text)
		}
		if err != nil {
			return nil, "", err
		}
		if rest == "" || rest[0] != ';' && rest[0] != ']' {
			return nil, "", fmt.Errorf("the list %s is not closed", text)
		}
		items = append(items, item)
	}
	return items, strings.TrimSpace(rest[1:]), nil
}

// cutItem takes an unquoted item whole, with any lists and quoted values in it.
func cutItem(text string) (item, rest string, err error) {
	depth := 0
	for rest = text; rest != ""; {
		c := rest[0]
		if depth == 0 && (c == ';' || c == ']') {
			break
		}
		switch c {
		case '[':
			depth++
		case ']':
			depth--
		}
		if rest = rest[1:]; strings.IndexByte("=[;", c) >= 0 && startsQuoted(rest) {
			if _, rest, err = cutQuoted(rest); err != nil {
				return "", "", err
			}
		}
	}
	return strings.TrimSpace(text[:len(text)-len(rest)]), rest, nil
}

// Has reports whether the spec gives key.
func (s Spec) Has(key string) bool {
	return slices.ContainsFunc(s.Args, func(a Arg) bool { return a.Key == key })
}

// Cut returns the argument named key, if any, and the spec without it.
func (s Spec) Cut(key string) (arg Arg, rest Spec, found bool) {
	rest.Name = s.Name
	for _, a := range s.Args {
		if a.Key == key {
			arg, found = a, true
		} else {
			rest.Args = append(rest.Args, a)
		}
	}
	return arg, rest, found
}

// String writes the spec so that Parse reads it back.
func (s Spec) String() string {
	name := s.Name
	if !driveLetter.MatchString(name) || strings.Count(name, ":") > 1 || name != strings.TrimSpace(name) {
		name = quote(name, ":")
	}
	return name + formatArgs(s.Args)
}

func formatArgs(args []Arg) (text string) {
	separator := ":"
	for _, a := range args {
		text += separator + a.Key + "=" + a.value()
		separator = ","
	}
	return text
}

func (a Arg) value() string {
	if !a.List {
		return quote(a.Items[0], ",")
	}
	items := make([]string, len(a.Items))
	for i, item := range a.Items {
		items[i] = quote(item, `;[]"'`)
	}
	return "[" + strings.Join(items, ";") + "]"
}

func quote(text, special string) string {
	plain := text != "" && text == strings.TrimSpace(text) && !startsQuoted(text) && text[0] != '['
	if plain && !strings.ContainsAny(text, special) {
		return text
	}
	return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
}
