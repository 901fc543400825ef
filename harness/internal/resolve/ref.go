package resolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/entrobench/entrobench/harness/internal/gitref"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/spec"
)

// AtRef pairs each of the suite's plugins with itself as it was at a git ref. A plugin that is newer
// than the ref is built with the code of that time. It has no base if that cannot be done.
func (r *Resolver) AtRef(ctx context.Context, ref string) (sides []*Plugin, _ error) {
	trees := gitref.NewTrees(ref, r.launcher.Scratch)
	then, now, err := r.copySides(ctx, trees)
	if err != nil {
		return nil, err
	}
	if err := r.runBuild(ctx, now); err != nil {
		return nil, fmt.Errorf("in a copy of the working tree, without the files that git ignores, %w", err)
	}
	heads, err := r.pluginsAt(ctx, now)
	if err != nil {
		return nil, err
	}
	buildErr := r.runBuild(ctx, then)
	for _, head := range heads {
		if err := head.comesFrom(now); err != nil {
			return nil, err
		}
		at, err := r.baseSite(ctx, head, then, trees)
		if err != nil {
			return nil, err
		}
		r.BaseCommit = cmp.Or(r.BaseCommit, at.tree.Commit)
		if err := linksTheChange(ctx, head, at, now); err != nil {
			return nil, err
		}
		base, err := r.baseOf(ctx, head, at, now, buildErr)
		if err != nil {
			return nil, fmt.Errorf("%s at %s: %w", head.Label, ref, err)
		}
		if base == nil {
			sides = append(sides, head.On(results.Head, head.Label))
			continue
		}
		if r.suite.Build == "" {
			if err := head.builtOnce(base, at.tree); err != nil {
				return nil, err
			}
		}
		sides = append(sides, pair(ctx, base, head)...)
	}
	return sides, nil
}

// baseOf returns nil if the plugin has no base. buildErr is that of the build
// command at the base, which may have failed only for lack of a new plugin.
func (r *Resolver) baseOf(ctx context.Context, head *Plugin, then, now site, buildErr error) (*Plugin, error) {
	if buildErr == nil && !head.unmade(then, now) {
		if base, err := r.earlier(ctx, head, then); !errors.Is(err, errAbsent) {
			return base, err
		}
	}
	base, err := r.graftedBase(ctx, head, then, now)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case buildErr != nil && (err != nil || base == nil || base.Grafted == nil):
		return nil, buildErr
	case err != nil:
		r.noteMisfit(head, err)
		return nil, nil
	}
	return base, nil
}

// copySides readies a copy of each side for the build command. The head is copied
// too, so that both are built afresh and alike, and the checkout stays as it is.
// With no command, neither site has a tree.
func (r *Resolver) copySides(ctx context.Context, trees *gitref.Trees) (base, head site, err error) {
	base.dir, head.dir = r.suite.PluginDir, r.suite.PluginDir
	if r.suite.Build == "" {
		return base, head, nil
	}
	dir := site{}.path(r.suite.BuildDir)
	if base.tree, err = trees.Of(ctx, dir); err != nil {
		return base, head, err
	}
	if head.tree, err = gitref.NewTrees("", r.launcher.Scratch).Of(ctx, dir); err != nil {
		return base, head, err
	}
	return base, head, errors.Join(base.tree.PrepareBuild(ctx, dir), head.tree.PrepareBuild(ctx, dir))
}

// baseSite returns where to look for a plugin's base. built is the site of the build command, if any.
func (r *Resolver) baseSite(ctx context.Context, head *Plugin, built site, trees *gitref.Trees) (at site, err error) {
	at = built
	switch {
	case at.tree != nil:
		return at, nil
	case head.exe.source != nil:
		at.borrows = true
		at.tree, err = trees.Of(ctx, head.origin)
		return at, err
	}
	// A script needs no build, unless it leans on a file of the repository that git lacks.
	paths := head.Paths()
	tracked := func(path string) bool { return gitref.Tracked(ctx, path) }
	if i := slices.IndexFunc(paths, tracked); i >= 0 {
		if at.tree, err = trees.Of(ctx, filepath.Dir(paths[i])); err != nil {
			return at, err
		}
		if !slices.ContainsFunc(paths, func(path string) bool { return at.tree.Original(path) && !tracked(path) }) {
			return at, nil
		}
	}
	return at, fmt.Errorf("--base-ref needs a plugin that is built from the repository, and %s is no Go package folder, and not wholly in git. "+
		"For a library or a tool, say how to make it, as in --build make", head.Typed)
}

// Paths returns the paths of the plugin's executable or source, and of the files that it depends on.
func (p *Plugin) Paths() []string {
	paths := slices.Sorted(maps.Keys(p.inputs))
	switch {
	case p.exe.source != nil:
		paths = slices.Insert(paths, 0, p.exe.source.dir)
	case !p.exe.builtIn:
		paths = slices.Insert(paths, 0, p.exe.path)
	}
	return paths
}

// folder returns the user's folder that is, or holds, a plugin named by a path.
func (p *Plugin) folder() string {
	dir := p.origin
	for dir != filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			break
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

// comesFrom refuses a plugin that would be the same on both sides, because its
// files are not those of the side's own tree.
func (p *Plugin) comesFrom(at site) error {
	if at.tree == nil || at.borrows || p.Unusable != nil {
		return nil
	}
	paths := p.Paths()
	if i := slices.IndexFunc(paths, at.tree.Original); i >= 0 {
		return fmt.Errorf("%s uses %s from the checkout, so both sides would; name it by a relative path", p.Typed, paths[i])
	}
	if !slices.ContainsFunc(paths, at.tree.Holds) {
		return fmt.Errorf("%s uses no file of the repository %s, so both sides would be the same", p.Typed, at.tree.Root)
	}
	return nil
}

// builtOnce refuses a committed library or executable that is the same on both
// sides, since a change to its source would pass untested.
func (p *Plugin) builtOnce(base *Plugin, tree *gitref.Tree) error {
	if p.Relinkable || !p.SameCode(base.Plugin) {
		return nil
	}
	for _, path := range p.Paths() {
		if tree.Original(path) && isProgram(path) && gitref.IsBinary(path) {
			const text = "%s is in git and is the same on both sides, so no change to its source would be tested; " +
				"say how to make it, as in --build make"
			return fmt.Errorf(text, filepath.Base(path))
		}
	}
	return nil
}

// earlier returns the plugin as the site has it, or nil if it lacks the setting.
func (r *Resolver) earlier(ctx context.Context, head *Plugin, at site) (*Plugin, error) {
	exe, err := r.earlierExecutable(ctx, head, at.tree)
	if exe == nil {
		return nil, err
	}
	s, err := spec.Parse(head.Spec)
	if err != nil {
		return nil, err
	}
	_, s, _ = s.Cut("role")
	if names := exe.names(); len(names) == 1 && len(head.exe.names()) == 1 {
		s.Name = names[0] // it may have been renamed
	}
	for _, offer := range exe.named(s.Name) {
		settings, err := s.Bind(offer.Declared())
		if err != nil || offer.Estimator != head.Estimator {
			continue
		}
		base, err := newPlugin(ctx, exe, offer, settings[0], at)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		base.origin, base.Typed = head.origin, head.Typed
		if err := r.tryOpen(ctx, []*Plugin{base}); err != nil {
			return nil, err
		}
		return base, base.comesFrom(at)
	}
	return nil, nil
}
