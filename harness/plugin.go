package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/entrobench/entrobench/configs"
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
	// unusable is the reason, if all its cells fail or are skipped.
	unusable error
}

// Typed returns a spec that selects the plugin again.
func (p *Plugin) Typed() string { return p.byPath }

// Plugins resolves the suite's specs, and refuses any that is wrong.
func (h *Host) Plugins(ctx context.Context) ([]*Plugin, error) {
	var all []*Plugin
	for _, text := range h.Suite.Plugins {
		plugins, err := h.Resolve(ctx, text, h.Suite.PluginDir)
		if err != nil {
			return nil, err
		}
		all = append(all, plugins...)
	}
	return labelUniquely(all)
}

// Resolve returns the plugins of one spec, in which paths start from dir.
func (h *Host) Resolve(ctx context.Context, text, dir string) ([]*Plugin, error) {
	s, err := spec.Parse(text)
	if err != nil {
		return nil, err
	}
	plugins, err := h.resolve(ctx, s, dir)
	if err != nil {
		return nil, fmt.Errorf("plugin %s: %w", s.Name, err)
	}
	return plugins, nil
}

func (h *Host) resolve(ctx context.Context, s spec.Spec, dir string) ([]*Plugin, error) {
	label, s, _ := s.Cut("as")
	role, s, _ := s.Cut("role")
	exe, offers, err := h.find(ctx, s.Name, dir)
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
		p := &Plugin{
			Plugin: results.Plugin{
				Label: setting.Label("", label), Spec: setting.Spec.String(), Name: offer.Name, Version: offer.Version,
				Estimator: offer.Estimator, Spawns: offer.Spawns, Params: setting.Values, Files: map[string]string{}, Build: exe.Build,
			},
			exe: exe, maxInput: offer.MaxInput, byPath: spec.Spec{Name: typed, Args: setting.Spec.Args}.String(),
			open: &wire.OpenRequest{Name: offer.Name, Estimator: offer.Estimator, Params: maps.Clone(setting.Values)},
		}
		if err := p.pinFiles(ctx, offer, dir); err != nil {
			return nil, err
		}
		plugins = append(plugins, p)
	}
	return plugins, h.tryOpen(ctx, plugins)
}

// pinFiles records the checksum of each file that a parameter names.
func (p *Plugin) pinFiles(ctx context.Context, offer *wire.Offer, dir string) (err error) {
	for _, param := range offer.Declared() {
		if param.Type != spec.File || p.Params[param.Name] == "" {
			continue
		}
		path := configs.Resolve(dir, p.Params[param.Name])
		if p.Files[param.Name], err = dataset.SHA256(ctx, path); err != nil {
			return fmt.Errorf("%s: %w", param.Name, err)
		}
		p.open.Params[param.Name] = path
	}
	return nil
}

// tryOpen lets plugins of one executable refuse their parameters before the
// run. A crash here is no refusal: it costs only that plugin's cells.
func (h *Host) tryOpen(ctx context.Context, plugins []*Plugin) error {
	if len(plugins) == 0 {
		return nil
	}
	proc, err := h.start(ctx, plugins[0].exe, process.AnyCPU)
	if err != nil {
		return err
	}
	defer proc.Close()
	for i, p := range plugins {
		reply, err := process.Call(ctx, proc, h.startTimeout(), wire.PluginClient.Open, p.open)
		if _, refused := errors.AsType[*process.Refusal](err); refused || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), err)
		}
		if p.unusable = err; err != nil {
			return h.tryOpen(ctx, plugins[i+1:])
		}
		for _, path := range reply.Files {
			if p.Files[filepath.Base(string(path))], err = dataset.SHA256(ctx, string(path)); err != nil {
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
