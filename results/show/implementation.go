package show

import (
	"slices"
	"strings"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// family is a label without its arguments, which all of a coder's levels share.
func family(label string) string {
	name, _, _ := strings.Cut(label, ":")
	return name
}

// implementations says which library and version each plugin is. A family's
// settings are named together, unless their libraries differ.
func implementations(plugins []*results.Plugin) string {
	mixed := mixedFamilies(plugins, func(p *results.Plugin) string { return p.Implementation })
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

// mixedFamilies returns the set of families whose plugins differ in a trait.
func mixedFamilies(plugins []*results.Plugin, trait func(*results.Plugin) string) map[string]bool {
	mixed := map[string]bool{}
	latest := map[string]string{}
	for _, p := range plugins {
		name := family(p.Label)
		previous, seen := latest[name]
		if seen && previous != trait(p) {
			mixed[name] = true
		}
		latest[name] = trait(p)
	}
	return mixed
}

// library tells apart the implementations of one family. Two builds can report
// the same version, so it includes any file that lib= names.
func library(p *results.Plugin) string {
	parts := []string{p.Params["lib"], p.Implementation}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return strings.Join(parts, ", ")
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

// librariesNote is "" if no plugin names its library.
func librariesNote(plugins []*results.Plugin) string {
	text := implementations(plugins)
	return when(text != "", "libraries: "+text)
}

// noteLibraries names the libraries of two runs, apart if they differ.
func noteLibraries(s *doc.Section, beforeName string, before *results.Run, afterName string, after *results.Run) {
	then := implementations(pluginsByLabel(before))
	now := implementations(pluginsByLabel(after))
	if then == now {
		s.Note(librariesNote(pluginsByLabel(after)))
		return
	}
	s.NoteIf(then != "", beforeName+": "+then)
	s.NoteIf(now != "", afterName+": "+now)
}

func pluginsByLabel(r *results.Run) []*results.Plugin {
	plugins := r.Plugins()
	slices.SortStableFunc(plugins, func(a, b *results.Plugin) int { return strings.Compare(a.Label, b.Label) })
	return plugins
}
