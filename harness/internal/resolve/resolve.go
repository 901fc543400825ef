// Package resolve turns specs into plugins that are ready to start. It finds or
// builds their executables, at a git ref too, expands sweeps, and lets each
// plugin refuse its parameters before anything is measured.
package resolve

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/sdk/spec"
)

// Progress hears of slow work, and of choices made for the user.
type Progress interface {
	Status(text string)
	Note(text string)
}

// A Resolver finds the plugins of one suite.
type Resolver struct {
	// Missing names the usual plugins that this machine could not run.
	Missing []string
	// BaseCommit is what the ref of AtRef stood for.
	BaseCommit string

	suite    *configs.Suite
	launcher *process.Launcher
	progress Progress
	// preferEncoders picks the encoder of a name that is an estimator first.
	preferEncoders bool
	// executables is by path.
	executables map[string]*Executable
	// layouts holds the latest link of each executable that was linked again.
	layouts map[*Executable]*Executable
	// grafts is by the paths of a plugin, so that the settings of a sweep share one.
	grafts map[string]graft
}

// New returns a resolver that starts plugins with the launcher.
func New(suite *configs.Suite, launcher *process.Launcher, progress Progress, preferEncoders bool) *Resolver {
	return &Resolver{
		suite:          suite,
		launcher:       launcher,
		progress:       progress,
		preferEncoders: preferEncoders,
		executables:    map[string]*Executable{},
		grafts:         map[string]graft{},
	}
}

// Plugins runs the suite's build command and resolves its specs, and refuses any that is wrong.
func (r *Resolver) Plugins(ctx context.Context) ([]*Plugin, error) {
	here := site{dir: r.suite.PluginDir}
	if err := r.runBuild(ctx, here); err != nil {
		return nil, err
	}
	return r.pluginsAt(ctx, here)
}

func (r *Resolver) pluginsAt(ctx context.Context, at site) ([]*Plugin, error) {
	if len(r.suite.Plugins) == 0 {
		return r.usualPlugins(ctx)
	}
	var all []*Plugin
	for _, text := range r.suite.Plugins {
		plugins, err := r.resolve(ctx, text, at)
		if err != nil {
			return nil, err
		}
		all = append(all, plugins...)
	}
	return labelUniquely(all)
}

// usualPlugins takes what this machine can run, each under its own name.
func (r *Resolver) usualPlugins(ctx context.Context) (all []*Plugin, _ error) {
	for _, usual := range r.suite.UsualPlugins() {
		plugins, err := r.resolve(ctx, usual.Spec, site{})
		if refusal, refused := errors.AsType[*process.Refusal](err); refused && usual.Otherwise != "" {
			r.progress.Note(fmt.Sprintf("measuring %s, and not %s: %v", usual.Otherwise, usual.Spec, refusal))
			name, _, _ := strings.Cut(usual.Spec, ":")
			r.Missing = append(r.Missing, name)
			plugins, err = r.resolve(ctx, usual.Otherwise, site{})
		}
		if err != nil {
			return nil, err
		}
		all = append(all, plugins...)
	}
	return all, nil
}

// Spec returns the plugins of a spec that is not the user's, or none if this machine cannot run them.
func (r *Resolver) Spec(ctx context.Context, text string) ([]*Plugin, error) {
	plugins, err := r.resolve(ctx, text, site{})
	if _, refused := errors.AsType[*process.Refusal](err); refused {
		return nil, nil
	}
	return plugins, err
}

// resolve returns the plugins of one spec.
func (r *Resolver) resolve(ctx context.Context, text string, at site) ([]*Plugin, error) {
	s, err := spec.Parse(text)
	if err != nil {
		return nil, err
	}
	plugins, err := r.sweep(ctx, s, at)
	if err != nil {
		return nil, fmt.Errorf("plugin %s: %w", s.Name, err)
	}
	return plugins, nil
}

func (r *Resolver) sweep(ctx context.Context, s spec.Spec, at site) ([]*Plugin, error) {
	label, s, _ := s.Cut("as")
	role, s, _ := s.Cut("role")
	exe, offers, err := r.find(ctx, s.Name, at)
	if err != nil {
		return nil, err
	}
	if role.Items == nil && r.preferEncoders && len(offers) > 1 {
		role.Items = []string{"encoder"}
	}
	offer, err := pickRole(offers, role)
	if err != nil {
		return nil, err
	}
	typed := s.Name
	s.Name = offer.Name
	settings, err := bind(s, offer)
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
		p.Label = setting.Label("", label)
		p.Typed = spec.Spec{Name: typed, Args: setting.Spec.Args}.String()
		if path, _ := splitPick(typed); isPath(typed) {
			p.origin = site{dir: at.dir}.path(path)
		}
		plugins = append(plugins, p)
	}
	return plugins, r.tryOpen(ctx, plugins)
}

// labelUniquely drops repeats, and tells two builds of one plugin apart by their paths.
func labelUniquely(plugins []*Plugin) ([]*Plugin, error) {
	var unique []*Plugin
	uses := map[string]int{}
	for _, p := range plugins {
		same := func(o *Plugin) bool { return o.exe == p.exe && o.Spec == p.Spec && o.Label == p.Label }
		if !slices.ContainsFunc(unique, same) {
			unique = append(unique, p)
			uses[p.Label]++
		}
	}
	taken := map[string]bool{}
	for _, p := range unique {
		if uses[p.Label] > 1 && p.Label == p.Spec {
			p.Label = p.Typed
		}
		if taken[p.Label] {
			return nil, fmt.Errorf("two plugins are named %q; give each its own as=", p.Label)
		}
		taken[p.Label] = true
	}
	return unique, nil
}
