package harness

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/entrobench/entrobench/harness/gitref"
	"github.com/entrobench/entrobench/results"
)

// On returns the plugin as one side of a check. Sides are paired by label.
func (p *Plugin) On(side results.Side, label string) *Plugin {
	own := *p
	own.Side, own.Label = side, label
	return &own
}

// FixedLayouts reports whether the plugins are in several executables or libraries, none of which the host built.
func FixedLayouts(plugins []*Plugin) bool {
	return !slices.ContainsFunc(plugins, func(p *Plugin) bool { return p.exe.source != nil }) &&
		slices.ContainsFunc(plugins, func(p *Plugin) bool {
			return p.Build.SHA256 != plugins[0].Build.SHA256 || !maps.Equal(p.Files, plugins[0].Files)
		})
}

// Rivals pairs the settings of two specs in order, or one base with each head.
func (h *Host) Rivals(ctx context.Context, baseSpec, headSpec string) (sides []*Plugin, _ error) {
	if err := h.runBuild(ctx, site{}); err != nil {
		return nil, err
	}
	bases, err := h.resolve(ctx, baseSpec, site{})
	if err != nil {
		return nil, err
	}
	heads, err := h.resolve(ctx, headSpec, site{})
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

// Commit returns the version in git of the first plugin that was named by a
// path, or else of the current folder, or nil.
func Commit(ctx context.Context, pairs []Pair) *results.Commit {
	dir, own := ".", ""
	if i := slices.IndexFunc(pairs, func(p Pair) bool { return p.Plugin.origin != "" && p.Plugin.Side != results.Base }); i >= 0 {
		dir, own = pairs[i].Plugin.folder(), pairs[i].Plugin.origin
	}
	id, when, err := gitref.Head(ctx, dir)
	if err != nil {
		return nil
	}
	return &results.Commit{ID: id, Time: when, Dirty: gitref.Dirty(ctx, dir, own)}
}
