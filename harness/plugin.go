package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/entrobench/entrobench/harness/dataset"
	"github.com/entrobench/entrobench/harness/process"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/spec"
	"github.com/entrobench/entrobench/sdk/wire"
)

// A Plugin is an encoder or estimator with its parameters set and checked.
type Plugin struct {
	results.Plugin
	Side results.Side

	exe      *Executable
	open     *wire.OpenRequest
	maxInput int64
	// byPath is the spec with the path that the user gave in place of the name.
	byPath string
	// origin is where that path leads in the user's own folders. It is "" for a plugin found by name.
	origin string
	// workDir is where its processes start, or "" for the current folder.
	workDir string
	// inputs holds each file that it depends on, as it was when its checksum was taken.
	inputs map[string]os.FileInfo
	// unusable is the reason, if all its cells fail or are skipped.
	unusable error
}

// Typed returns a spec that selects the plugin again.
func (p *Plugin) Typed() string { return p.byPath }

// Plugins runs the suite's build command and resolves its specs, and refuses any that is wrong.
func (h *Host) Plugins(ctx context.Context) ([]*Plugin, error) {
	here := site{dir: h.Suite.PluginDir}
	if err := h.runBuild(ctx, here); err != nil {
		return nil, err
	}
	return h.pluginsAt(ctx, here)
}

func (h *Host) pluginsAt(ctx context.Context, at site) ([]*Plugin, error) {
	if len(h.Suite.Plugins) == 0 {
		return h.usualPlugins(ctx)
	}
	var all []*Plugin
	for _, text := range h.Suite.Plugins {
		plugins, err := h.resolve(ctx, text, at)
		if err != nil {
			return nil, err
		}
		all = append(all, plugins...)
	}
	return labelUniquely(all)
}

// usualPlugins takes what this machine can run, each under its own name.
func (h *Host) usualPlugins(ctx context.Context) (all []*Plugin, _ error) {
	for _, usual := range h.Suite.UsualPlugins() {
		plugins, err := h.resolve(ctx, usual.Spec, site{})
		if refusal, refused := errors.AsType[*process.Refusal](err); refused && usual.Otherwise != "" {
			h.progress.Note(fmt.Sprintf("measuring %s, and not %s: %v", usual.Otherwise, usual.Spec, refusal))
			name, _, _ := strings.Cut(usual.Spec, ":")
			h.Missing = append(h.Missing, name)
			plugins, err = h.resolve(ctx, usual.Otherwise, site{})
		}
		if err != nil {
			return nil, err
		}
		all = append(all, plugins...)
	}
	return all, nil
}

// resolve returns the plugins of one spec.
func (h *Host) resolve(ctx context.Context, text string, at site) ([]*Plugin, error) {
	s, err := spec.Parse(text)
	if err != nil {
		return nil, err
	}
	plugins, err := h.sweep(ctx, s, at)
	if err != nil {
		return nil, fmt.Errorf("plugin %s: %w", s.Name, err)
	}
	return plugins, nil
}

func (h *Host) sweep(ctx context.Context, s spec.Spec, at site) ([]*Plugin, error) {
	label, s, _ := s.Cut("as")
	role, s, _ := s.Cut("role")
	exe, offers, err := h.find(ctx, s.Name, at)
	if err != nil {
		return nil, err
	}
	if role.Items == nil && h.PreferEncoders && len(offers) > 1 {
		role.Items = []string{"encoder"}
	}
	offer, err := pickRole(offers, role)
	if err != nil {
		return nil, err
	}
	typed := s.Name
	s.Name = offer.Name
	settings, err := s.Bind(offer.Declared())
	if err != nil {
		return nil, err
	}
	var plugins []*Plugin
	for _, setting := range settings {
		if offer != offers[0] {
			setting.Spec.Args = append(slices.Clip(setting.Spec.Args), spec.Arg{Key: "role", Items: []string{offer.Role()}})
		}
		p, err := newPlugin(ctx, exe, offer, setting, at)
		if err != nil {
			return nil, err
		}
		p.Label, p.byPath = setting.Label("", label), spec.Spec{Name: typed, Args: setting.Spec.Args}.String()
		if path, _ := splitPick(typed); isPath(typed) {
			p.origin = site{dir: at.dir}.path(path)
		}
		plugins = append(plugins, p)
	}
	return plugins, h.tryOpen(ctx, plugins)
}

// newPlugin points the parameters that name files at the site, and records those files' checksums.
func newPlugin(ctx context.Context, exe *Executable, offer *wire.Offer, setting spec.Setting, at site) (*Plugin, error) {
	p := &Plugin{
		Plugin: results.Plugin{
			Spec: setting.Spec.String(), Name: offer.Name, Version: offer.Version, Estimator: offer.Estimator, Spawns: offer.Spawns,
			Params: setting.Values, Files: map[string]string{}, Build: exe.Build,
		},
		exe: exe, maxInput: offer.MaxInput, workDir: at.workDir(), inputs: map[string]os.FileInfo{},
		open: &wire.OpenRequest{Name: offer.Name, Estimator: offer.Estimator, Params: map[string]string{}},
	}
	for name, value := range setting.Values {
		p.open.Params[name] = at.text(value)
	}
	for _, param := range offer.Declared() {
		if param.Type != spec.File || p.Params[param.Name] == "" {
			continue
		}
		path := at.file(p.Params[param.Name])
		if err := p.pin(ctx, param.Name, path); err != nil {
			return nil, fmt.Errorf("%s: %w", param.Name, err)
		}
		p.open.Params[param.Name] = path
	}
	return p, nil
}

// pin records the checksum of a file that the plugin depends on.
func (p *Plugin) pin(ctx context.Context, name, path string) (err error) {
	if p.inputs[path], err = os.Stat(path); err != nil {
		return err
	}
	p.Files[name], err = dataset.SHA256(ctx, path)
	return err
}

// startPlugin starts a process for the plugin, from its executable or another link of it.
func (h *Host) startPlugin(ctx context.Context, p *Plugin, exe *Executable, cpu process.CPU) (*process.Process, error) {
	for path, info := range p.inputs {
		if !dataset.Same(path, info) {
			return nil, fmt.Errorf("%s changed during the run", filepath.Base(path))
		}
	}
	return h.start(ctx, exe, p.workDir, cpu)
}

// tryOpen lets plugins of one executable refuse their parameters before the
// run. A crash here is no refusal: it costs only that plugin's cells.
func (h *Host) tryOpen(ctx context.Context, plugins []*Plugin) error {
	if len(plugins) == 0 {
		return nil
	}
	proc, err := h.startPlugin(ctx, plugins[0], plugins[0].exe, process.AnyCPU)
	if err != nil {
		return err
	}
	defer proc.Close()
	given := maps.Clone(plugins[0].Files)
	for i, p := range plugins {
		// A process that holds one build of a library would pass it off for the next.
		if !maps.Equal(p.Files, given) {
			return h.tryOpen(ctx, plugins[i:])
		}
		reply, err := process.Call(ctx, proc, h.startTimeout(), wire.PluginClient.Open, p.open)
		if _, refused := errors.AsType[*process.Refusal](err); refused || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), err)
		}
		if err != nil {
			p.unusable = err
			return h.tryOpen(ctx, plugins[i+1:])
		}
		p.Implementation = cmp.Or(reply.Implementation, p.Unversioned())
		for _, path := range reply.Files {
			if err := p.pin(ctx, filepath.Base(string(path)), string(path)); err != nil {
				return err
			}
		}
	}
	return nil
}

// labelUniquely drops repeats, and tells two builds of one plugin apart by their paths.
func labelUniquely(plugins []*Plugin) ([]*Plugin, error) {
	var unique []*Plugin
	uses := map[string]int{}
	for _, p := range plugins {
		if !slices.ContainsFunc(unique, func(o *Plugin) bool { return o.exe == p.exe && o.Spec == p.Spec && o.Label == p.Label }) {
			unique = append(unique, p)
			uses[p.Label]++
		}
	}
	taken := map[string]bool{}
	for _, p := range unique {
		if uses[p.Label] > 1 && p.Label == p.Spec {
			p.Label = p.byPath
		}
		if taken[p.Label] {
			return nil, fmt.Errorf("two plugins are named %q; give each its own as=", p.Label)
		}
		taken[p.Label] = true
	}
	return unique, nil
}

// Records returns what results say of the plugins.
func Records(plugins []*Plugin) (records []*results.Plugin) {
	for _, p := range plugins {
		records = append(records, &p.Plugin)
	}
	return records
}
