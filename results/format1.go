package results

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Format 1 has the records of format 2, but two things changed their meaning.
// The names zstd, xz and so on were those of the Go ports, which are now go-zstd
// and go-xz. And the tools suite gave those same names to command-line tools.

// portPrefix makes the name of a Go port from that of its format.
const portPrefix = "go-"

// A format1Library is the Go library behind a built-in plugin of format 1.
type format1Library struct {
	module  string // as Build.Libraries has it
	renamed bool
}

var format1Libraries = map[string]format1Library{
	"zstd":   {"github.com/klauspost/compress", true},
	"xz":     {"github.com/ulikunitz/xz", true},
	"bzip2":  {"github.com/dsnet/compress", true},
	"gzip":   {"go", true},
	"lz4":    {"github.com/pierrec/lz4/v4", true},
	"brotli": {"github.com/andybalholm/brotli", true},
	"snappy": {"github.com/klauspost/compress", true},
	"flate":  {module: "github.com/klauspost/compress"},
	"s2":     {module: "github.com/klauspost/compress"},
	"huff0":  {module: "github.com/klauspost/compress"},
	"fse":    {module: "github.com/klauspost/compress"},
	"lzw":    {module: "go"},
	"kanzi":  {module: "github.com/flanglet/kanzi-go/v2"},
}

// toolsSuite matches a command that ran that suite.
var toolsSuite = regexp.MustCompile(` (-c[ =]?|--config[ =])tools( |$)`)

// builtIn tells entrobench's own executable, by libraries that no plugin has together.
func (b *Build) builtIn() bool {
	links := func(module string) bool { return b.Libraries[module] != "" }
	return links("github.com/spf13/viper") && links("github.com/flanglet/kanzi-go/v2") && links("gonum.org/v1/plot")
}

// upgradeFormat1 gives the run today's names. Its Format stays 1, which tells Renamed.
func (r *Run) upgradeFormat1() {
	labels := r.format1Labels()
	for _, c := range r.Cells {
		c.Threads = r.Threads
		if c.Block > 0 && c.Status == OK {
			c.Records = (c.File.Bytes + c.Block - 1) / c.Block
		}
		if c.Side == Base && c.Plugin.Build.builtIn() && isPort(r.gateBase()) {
			r.Gate.Base = portPrefix + r.Gate.Base
		}
	}
	for _, p := range r.Plugins() {
		p.Implementation = format1Implementation(p)
		if label, renamed := labels[p.Label]; renamed {
			p.Label = label
		}
		if p.Build.builtIn() && isPort(p.Spec) {
			p.Name, p.Spec = portPrefix+p.Name, portPrefix+p.Spec
		}
	}
	if r.Shard == nil {
		return
	}
	for i, p := range r.Shard.Plan.Plugins {
		r.Shard.Plan.Plugins[i].Threads = r.Threads
		if label, renamed := labels[p.Label]; renamed {
			r.Shard.Plan.Plugins[i].Label = label
		}
		if isPort(p.Spec) && !r.hasOutsider(p.Label) {
			r.Shard.Plan.Plugins[i].Spec = portPrefix + p.Spec
		}
	}
}

func (r *Run) gateBase() string {
	if r.Gate == nil {
		return ""
	}
	return r.Gate.Base
}

// isPort reports whether a built-in plugin's spec of format 1 named a Go port.
func isPort(spec string) bool {
	name, _, _ := strings.Cut(spec, ":")
	return format1Libraries[name].renamed
}

func (r *Run) hasOutsider(label string) bool {
	return slices.ContainsFunc(r.Cells, func(c *Cell) bool { return c.Plugin.Label == label && !c.Plugin.Build.builtIn() })
}

// format1Labels returns the new label for each that changes. Both sides of a
// check share the head's label, so that decides.
func (r *Run) format1Labels() map[string]string {
	// specs is by label, and holds "" for a plugin that is not built in.
	specs := map[string]string{}
	if r.Shard != nil {
		for _, p := range r.Shard.Plan.Plugins {
			specs[p.Label] = p.Spec
		}
	}
	for _, side := range []Side{Base, Head, ""} {
		for _, c := range r.Cells {
			if c.Side == side && c.Plugin.Build.builtIn() {
				specs[c.Plugin.Label] = c.Plugin.Spec
			} else if c.Side == side {
				specs[c.Plugin.Label] = ""
			}
		}
	}
	labels := map[string]string{}
	ofTools := toolsSuite.MatchString(strings.Join(r.Command, " "))
	for label, spec := range specs {
		renamed := format1Label(label, spec, ofTools)
		if _, taken := specs[renamed]; !taken {
			labels[label] = renamed
		}
	}
	return labels
}

// format1Label leaves a label that the user gave with as=.
func format1Label(label, spec string, ofTools bool) string {
	name, _, _ := strings.Cut(label, ":")
	switch {
	case label == spec && isPort(spec):
		return portPrefix + label
	case ofTools && isPort(label) && strings.HasPrefix(spec, "exec:"):
		return name + "-cli" + label[len(name):]
	}
	return label
}

func format1Implementation(p *Plugin) string {
	library, known := format1Libraries[p.Name]
	switch {
	case !p.Build.builtIn() || p.Spawns:
		return p.Unversioned()
	case !known:
		library.module = "github.com/entrobench/entrobench"
	case library.module == "go":
		return "Go's standard library, " + p.Build.Libraries["go"]
	}
	return strings.TrimPrefix(library.module, "github.com/") + " " + p.Build.Libraries[library.module]
}

// Renamed returns an error if the run is of format 1, and one of today's plugins
// has the name by which that run knew a Go port. Their results would be taken
// for a change in one coder.
func (r *Run) Renamed(today []*Plugin) error {
	if r.Format != 1 {
		return nil
	}
	for _, old := range r.Plugins() {
		format, isPort := strings.CutPrefix(old.Name, portPrefix)
		if !isPort || !old.Build.builtIn() {
			continue
		}
		keeps := func(p *Plugin) bool { return p.Label == old.Label && p.Name == old.Name }
		takesName := func(p *Plugin) bool { return p.Name == format }
		if slices.ContainsFunc(today, takesName) && !slices.ContainsFunc(today, keeps) {
			return fmt.Errorf("it was written when %s meant the Go port, which is now %s, and %[1]s is now the C library. "+
				"To go on with the same coder, put go- before its name, as in -p %[3]s", format, old.Name, old.typed())
		}
	}
	return nil
}

// typed returns a spec that gives the plugin its label again.
func (p *Plugin) typed() string {
	switch {
	case p.Label == p.Spec:
		return p.Spec
	case strings.Contains(p.Spec, ":"):
		return p.Spec + ",as=" + p.Label
	}
	return p.Spec + ":as=" + p.Label
}
