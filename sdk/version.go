package sdk

import (
	"cmp"
	"runtime"
	"runtime/debug"
	"strings"
)

// linkedLibraries returns the version of Go and of each module in this executable.
func linkedLibraries() map[string]string {
	versions := map[string]string{"go": runtime.Version()}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, dep := range append(info.Deps, &info.Main) {
			versions[dep.Path] = linkedVersion(dep)
		}
	}
	return versions
}

// linkedVersion follows replace directives, but keeps local paths private.
func linkedVersion(m *debug.Module) string {
	switch r := m.Replace; {
	case r == nil:
		return m.Version
	case r.Version == "" || r.Version == "(devel)":
		return "(devel)"
	case r.Path != m.Path:
		return r.Path + "@" + r.Version
	default:
		return r.Version
	}
}

// implementation names the library behind an instance, and its version. With
// nothing else to go by, that is the executable's own module.
func (o offer) implementation(instance any) string {
	if v, ok := instance.(Versioned); ok {
		return v.Implementation()
	}
	switch {
	case o.library == StandardLibrary:
		return "Go's standard library, " + runtime.Version()
	case o.library == "" && o.Version != "":
		return o.Name + " " + o.Version
	}
	module := o.library
	if info, ok := debug.ReadBuildInfo(); ok {
		module = cmp.Or(module, info.Main.Path)
	}
	return strings.TrimSpace(strings.TrimPrefix(module, "github.com/") + " " + linkedLibraries()[module])
}
