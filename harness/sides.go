package harness

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/gitref"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/spec"
)

// On returns the plugin as one side of a check. Sides are paired by label.
func (p *Plugin) On(side results.Side, label string) *Plugin {
	own := *p
	own.Side, own.Label = side, label
	return &own
}

// FixedLayouts reports whether the plugins are in several executables, none of which the host built.
func FixedLayouts(plugins []*Plugin) bool {
	return !slices.ContainsFunc(plugins, func(p *Plugin) bool { return p.exe.source != "" }) &&
		slices.ContainsFunc(plugins, func(p *Plugin) bool { return p.Build.SHA256 != plugins[0].Build.SHA256 })
}

// Rivals pairs the settings of two specs in order, or one base with each head.
func (h *Host) Rivals(ctx context.Context, baseSpec, headSpec string) (sides []*Plugin, _ error) {
	bases, err := h.Resolve(ctx, baseSpec, "")
	if err != nil {
		return nil, err
	}
	heads, err := h.Resolve(ctx, headSpec, "")
	if err == nil {
		heads, err = labelUniquely(heads)
	}
	if err != nil {
		return nil, err
	}
	if len(bases) != 1 && len(bases) != len(heads) {
		return nil, fmt.Errorf("--base has %d settings and --head has %d; give it one, or as many", len(bases), len(heads))
	}
	for i, head := range heads {
		base := bases[i%len(bases)]
		if base.Estimator != head.Estimator {
			return nil, errors.New("an encoder cannot be checked against an estimator")
		}
		sides = append(sides, base.On(results.Base, head.Label), head.On(results.Head, head.Label))
	}
	return sides, nil
}

// AtRef pairs each of the suite's plugins with itself as built at a git ref. A
// plugin that is new since then has no base.
func (h *Host) AtRef(ctx context.Context, ref string) (sides []*Plugin, _ error) {
	heads, err := h.Plugins(ctx)
	if err != nil {
		return nil, err
	}
	trees := gitref.NewTrees(ref, h.launcher.Scratch)
	for _, head := range heads {
		if head.exe.source == "" {
			return nil, fmt.Errorf("--base-ref builds Go packages, and %s is none; name its folder, as in -p ./mycoder", head.byPath)
		}
		dir, err := trees.Package(ctx, head.exe.source)
		if err != nil {
			return nil, err
		}
		base, err := h.earlier(ctx, head, dir, trees)
		if err != nil {
			return nil, fmt.Errorf("%s at %s: %w", head.Label, ref, err)
		}
		for _, p := range base {
			sides = append(sides, p.On(results.Base, head.Label))
		}
		sides = append(sides, head.On(results.Head, head.Label))
	}
	return sides, nil
}

// earlier returns the plugin as the package in dir has it, or none.
func (h *Host) earlier(ctx context.Context, head *Plugin, dir string, trees *gitref.Trees) ([]*Plugin, error) {
	if sources, _ := fs.Glob(os.DirFS(dir), "*.go"); len(sources) == 0 {
		return nil, nil
	}
	exe, err := h.executable(ctx, dir)
	if err != nil {
		return nil, err
	}
	s, err := spec.Parse(head.Spec)
	if err != nil {
		return nil, err
	}
	name := head.Name
	if names := exe.names(); len(names) == 1 && len(head.exe.names()) == 1 {
		name = names[0] // it may have been renamed
	}
	_, s, _ = s.Cut("role")
	for _, offer := range exe.named(name) {
		if _, err := s.Bind(offer.Declared()); err == nil && offer.Estimator == head.Estimator {
			for i, arg := range s.Args {
				if head.Files[arg.Key] != "" {
					s.Args[i].Items = []string{trees.File(configs.Resolve(h.Suite.PluginDir, arg.Items[0]))}
				}
			}
			s.Name = dir + string(filepath.Separator) + "#" + name
			s.Args = append(slices.Clip(s.Args), spec.Arg{Key: "role", Items: []string{offer.Role()}})
			return h.resolve(ctx, s, h.Suite.PluginDir)
		}
	}
	return nil, nil
}

// Commit returns the version in git of the first plugin that was built from a
// folder, or else of the current folder, or nil.
func Commit(ctx context.Context, pairs []Pair) *results.Commit {
	dir := "."
	if i := slices.IndexFunc(pairs, func(p Pair) bool { return p.Plugin.exe.source != "" && p.Plugin.Side != results.Base }); i >= 0 {
		dir = pairs[i].Plugin.exe.source
	}
	id, when, err := gitref.Head(ctx, dir)
	if err != nil {
		return nil
	}
	return &results.Commit{ID: id, Time: when}
}
