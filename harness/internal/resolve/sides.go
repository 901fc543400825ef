package resolve

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/entrobench/entrobench/harness/internal/gitref"
	"github.com/entrobench/entrobench/results"
)

// On returns the plugin as one side of a check. Sides are paired by label.
func (p *Plugin) On(side results.Side, label string) *Plugin {
	sided := *p
	sided.Plugin = new(*p.Plugin)
	sided.Side, sided.Label = side, label
	return &sided
}

// pair returns the two sides of a cell.
func pair(ctx context.Context, base, head *Plugin) []*Plugin {
	base, head = base.On(results.Base, head.Label), head.On(results.Head, head.Label)
	head.SameAsBase = sameBehaviour(ctx, base, head)
	return []*Plugin{base, head}
}

// FixedLayouts reports whether the plugins are in several executables or libraries, none of which the host built.
func FixedLayouts(plugins []*Plugin) bool {
	relinkable := func(p *Plugin) bool { return p.Relinkable }
	otherCode := func(p *Plugin) bool { return !p.SameCode(plugins[0].Plugin) }
	return !slices.ContainsFunc(plugins, relinkable) && slices.ContainsFunc(plugins, otherCode)
}

// Rivals pairs the settings of two specs in order, or one base with each head.
func (r *Resolver) Rivals(ctx context.Context, baseSpec, headSpec string) (sides []*Plugin, _ error) {
	if err := r.runBuild(ctx, site{}); err != nil {
		return nil, err
	}
	bases, err := r.resolve(ctx, baseSpec, site{})
	if err != nil {
		return nil, err
	}
	heads, err := r.resolve(ctx, headSpec, site{})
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
		sides = append(sides, pair(ctx, base, head)...)
	}
	return sides, nil
}

// Commit returns the version in git of the first plugin that was named by a
// path, or else of the current folder, or nil.
func Commit(ctx context.Context, plugins []*Plugin) *results.Commit {
	dir, origin := ".", ""
	for _, p := range plugins {
		if p.origin != "" && p.Side != results.Base {
			dir, origin = p.folder(), p.origin
			break
		}
	}
	id, when, err := gitref.Head(ctx, dir)
	if err != nil {
		return nil
	}
	return &results.Commit{ID: id, Time: when, Dirty: gitref.Dirty(ctx, dir, origin)}
}
