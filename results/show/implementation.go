package show

import (
	"slices"
	"strings"

	"github.com/entrobench/entrobench/results"
)

// implementations says which library and version each plugin is. A family's
// settings are named together, unless their libraries differ.
func implementations(plugins []*results.Plugin) string {
	mixed, first := map[string]bool{}, map[string]string{}
	for _, p := range plugins {
		name := family(p.Label)
		if _, seen := first[name]; !seen {
			first[name] = p.Implementation
		}
		mixed[name] = mixed[name] || first[name] != p.Implementation
	}
	var order []string
	names := map[string][]string{}
	for _, p := range plugins {
		name := family(p.Label)
		if mixed[name] {
			name = p.Label
		}
		if p.Implementation == "" || slices.Contains(names[p.Implementation], name) {
			continue
		}
		if names[p.Implementation] == nil {
			order = append(order, p.Implementation)
		}
		names[p.Implementation] = append(names[p.Implementation], name)
	}
	var parts []string
	for _, implementation := range order {
		parts = append(parts, strings.Join(names[implementation], ", ")+" = "+implementation)
	}
	return strings.Join(parts, "; ")
}

// libraryName is the first word of a plugin's implementation, without any ending that holds a version.
func libraryName(p *results.Plugin) string {
	name, _, _ := strings.Cut(p.Implementation, " ")
	name, _, _ = strings.Cut(name, ".so")
	return strings.TrimSuffix(name, ",")
}

func pluginsOf(totals []*results.Total) (plugins []*results.Plugin) {
	for _, t := range totals {
		plugins = append(plugins, t.Plugin)
	}
	return plugins
}

func (s *section) noteImplementations(plugins []*results.Plugin) {
	text := implementations(plugins)
	s.note(text != "", "libraries: "+text)
}

// noteSides names the libraries of two runs, apart if they differ.
func (s *section) noteSides(beforeName string, before *results.Run, afterName string, after *results.Run) {
	byLabel := func(r *results.Run) []*results.Plugin {
		return slices.SortedStableFunc(slices.Values(r.Plugins()), func(a, b *results.Plugin) int { return strings.Compare(a.Label, b.Label) })
	}
	then, now := implementations(byLabel(before)), implementations(byLabel(after))
	if then == now {
		s.noteImplementations(byLabel(after))
		return
	}
	s.note(then != "", beforeName+": "+then)
	s.note(now != "", afterName+": "+now)
}
