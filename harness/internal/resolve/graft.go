package resolve

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/entrobench/entrobench/harness/internal/gitref"
)

// errAbsent says that the base lacks a plugin.
var errAbsent = errors.New("the plugin is not there")

// A graft is a copy of the base that was given a plugin of today's, or else why that failed.
type graft struct {
	site
	err error
}

// graftedBase returns today's plugin as built with the code of the base. Each plugin gets a copy of
// its own, since what it takes from today would otherwise end up in the bases of the others.
func (r *Resolver) graftedBase(ctx context.Context, head *Plugin, then, now site) (*Plugin, error) {
	id := strings.Join(head.Paths(), "\n")
	g, tried := r.grafts[id]
	if !tried {
		g.site = then
		g.tree, g.err = gitref.NewTrees(then.tree.Commit, r.launcher.Scratch).Of(ctx, then.tree.Root)
		if g.err == nil {
			g.err = r.graft(ctx, head, g.site, now)
		}
		r.grafts[id] = g
	}
	if g.err != nil {
		return nil, g.err
	}
	base, err := r.earlier(ctx, head, g.site)
	if base != nil {
		base.Grafted = g.tree.Taken
	}
	return base, err
}

func (r *Resolver) graft(ctx context.Context, head *Plugin, at, now site) error {
	if head.exe.source != nil {
		if err := graftGo(ctx, head, at.tree); err != nil || r.suite.Build == "" {
			return err
		}
	}
	if r.suite.Build == "" {
		return at.tree.Adopt(ctx, head.folder())
	}
	// The plugin's own folder may be enough. Only if it is not does the base get more.
	for _, path := range head.products(now) {
		if folder := at.tree.NewFolder(path); folder != "" {
			if err := at.tree.Adopt(ctx, folder); err != nil {
				return err
			}
		}
	}
	if err := at.tree.PrepareBuild(ctx, site{}.path(r.suite.BuildDir)); err != nil {
		return err
	}
	if r.runBuild(ctx, at) == nil && !head.unmade(at, now) {
		return nil
	}
	if err := errors.Join(at.tree.Adopt(ctx, at.tree.Root), at.tree.AdoptBuildFiles(ctx)); err != nil {
		return err
	}
	return r.runBuild(ctx, at)
}

func graftGo(ctx context.Context, head *Plugin, tree *gitref.Tree) error {
	modules, err := tree.Modules(ctx)
	if err != nil {
		return err
	}
	var folders []string
	for _, p := range head.exe.source.packages {
		if p.local() && modules[p.Module.Path] != "" {
			folders = append(folders, p.folderIn(modules[p.Module.Path]))
		}
	}
	return tree.GraftGo(ctx, head.origin, folders)
}

// folderIn returns the package's place in a folder that holds its module.
func (p goPackage) folderIn(module string) string {
	return filepath.Join(module, strings.TrimPrefix(p.ImportPath, p.Module.Path))
}

// products returns the repository's paths of the files that the plugin takes from a copy that was built.
func (p *Plugin) products(now site) (paths []string) {
	for _, path := range p.Paths() {
		if now.tree != nil && now.tree.Holds(path) {
			paths = append(paths, now.tree.Origin(path))
		}
	}
	return paths
}

// unmade reports whether a site has one of those files neither in its place, nor in one from which it has moved.
func (p *Plugin) unmade(then, now site) bool {
	return p.exe.source == nil && slices.ContainsFunc(p.products(now), func(path string) bool {
		if _, err := os.Stat(then.tree.Place(path)); err == nil {
			return false
		}
		return !slices.ContainsFunc(then.tree.Gone(), func(old string) bool { return filepath.Base(old) == filepath.Base(path) })
	})
}

// noteMisfit says why a new plugin has no base.
func (r *Resolver) noteMisfit(head *Plugin, cause error) {
	r.progress.Note(head.Label + " is new, and does not work with the code of the base:")
	for line := range strings.Lines(cause.Error()) {
		r.progress.Note("  " + strings.TrimRight(line, "\r\n"))
	}
}
