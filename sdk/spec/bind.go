package spec

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxSettings stops a mistyped range from filling memory.
const maxSettings = 10000

// A Setting is one point of a sweep.
type Setting struct {
	// Spec is canonical: the arguments that were given, in the order of their
	// declaration and in their standard spelling.
	Spec   Spec
	Values Values
	// Swept holds the arguments that differ between the points.
	Swept []Arg
}

var intRange = regexp.MustCompile(`^(-?\d{1,9})\s*\.\.\s*(-?\d{1,9})$`)

// Bind checks s against the declared parameters and expands its sweeps.
func (s Spec) Bind(declared []Param) ([]Setting, error) {
	given, err := s.declarations(declared)
	if err != nil {
		return nil, err
	}
	settings := []Setting{{Spec: Spec{Name: s.Name}, Values: Defaults(declared)}}
	for _, p := range given {
		arg, _, _ := s.Cut(p.Name)
		points, err := p.points(arg)
		if err != nil {
			return nil, err
		}
		if len(points)*len(settings) > maxSettings {
			return nil, errTooMany
		}
		var next []Setting
		for _, base := range settings {
			for _, point := range points {
				next = append(next, base.with(point, len(points) > 1))
			}
		}
		settings = next
	}
	return settings, nil
}

var errTooMany = fmt.Errorf("the sweep has more than %d settings", maxSettings)

// declarations returns the declaration of each argument, in canonical order.
func (s Spec) declarations(declared []Param) ([]Param, error) {
	var given []Param
	var names []string
	for _, p := range declared {
		names = append(names, p.Name)
		if s.Has(p.Name) {
			given = append(given, p)
		}
	}
	byKey := slices.SortedFunc(slices.Values(s.Args), func(a, b Arg) int { return strings.Compare(a.Key, b.Key) })
	for _, arg := range byKey {
		switch {
		case slices.Contains(names, arg.Key):
		case slices.Contains(names, Others):
			given = append(given, Param{Name: arg.Key, Type: Others})
		default:
			return nil, Unknown("parameter", arg.Key, names)
		}
	}
	for _, p := range declared {
		if p.Required && !s.Has(p.Name) {
			return nil, fmt.Errorf("needs %s= (%s)", p.Name, p.Doc)
		}
	}
	return given, nil
}

// points returns the values that one argument sweeps over.
func (p Param) points(arg Arg) ([]Arg, error) {
	if p.Type == List {
		return []Arg{{Key: arg.Key, Items: arg.Items, List: true}}, nil
	}
	var points []Arg
	for _, item := range arg.Items {
		values, err := p.expand(item)
		if err != nil {
			return nil, err
		}
		for _, value := range values {
			if value, err = p.normalize(value); err != nil {
				return nil, err
			}
			points = append(points, Arg{Key: arg.Key, Items: []string{value}})
		}
	}
	return points, nil
}

func (p Param) expand(item string) ([]string, error) {
	ends := intRange.FindStringSubmatch(item)
	if ends == nil || p.Type != Int && p.Type != Others {
		return []string{item}, nil
	}
	first, last := must(strconv.Atoi(ends[1])), must(strconv.Atoi(ends[2]))
	if first > last {
		return nil, fmt.Errorf("%s=%s runs backwards", p.Name, item)
	}
	if last-first >= maxSettings {
		return nil, errTooMany
	}
	var values []string
	for n := first; n <= last; n++ {
		values = append(values, strconv.Itoa(n))
	}
	return values, nil
}

func (s Setting) with(arg Arg, swept bool) Setting {
	s.Spec.Args = append(slices.Clip(s.Spec.Args), arg)
	s.Values = maps.Clone(s.Values)
	s.Values[arg.Key] = arg.Items[0]
	if arg.List {
		s.Values[arg.Key] = arg.value()
	}
	if swept {
		s.Swept = append(slices.Clip(s.Swept), arg)
	}
	return s
}

// Label names the setting's results: its canonical spec after a prefix, unless
// the user gave as=, to which the swept arguments are added.
func (s Setting) Label(prefix string, as Arg) string {
	if len(as.Items) == 0 || as.Items[0] == "" {
		return prefix + s.Spec.String()
	}
	return strings.Join(as.Items, ";") + formatArgs(s.Swept)
}
