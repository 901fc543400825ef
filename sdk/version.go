package sdk

import (
	"cmp"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/entrobench/entrobench/sdk/wire"
)

const ownModule = "github.com/entrobench/entrobench"

// servingBuiltin is read at the start, since Serve clears the variable.
var servingBuiltin = os.Getenv(wire.ServeVariable) == wire.Builtin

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
	r := m.Replace
	switch {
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
	if servingBuiltin {
		module = cmp.Or(module, ownModule) // whichever program has linked them
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		module = cmp.Or(module, info.Main.Path)
	}
	return strings.TrimSpace(strings.TrimPrefix(module, "github.com/") + " " + linkedLibraries()[module])
}
