package resolve

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/entrobench/entrobench/harness/internal/gitref"
)

// graft gives a tree today's Go package or script. It returns nil if that does not work with the tree's code.
func (r *Resolver) graft(ctx context.Context, head *Plugin, tree *gitref.Tree) (_ *Executable, err error) {
	switch {
	case head.exe.source != nil:
		err = graftGo(ctx, head, tree)
	case r.suite.Build != "":
		return nil, nil // buildBase has tried
	default:
		err = tree.Adopt(ctx, head.folder())
	}
	if err != nil {
		return nil, err
	}
	path := tree.Place(head.origin)
	exe, err := r.executable(ctx, path, tree)
	if err != nil {
		r.progress.Note(fmt.Sprintf("%s is new, and does not work with the code of the base: %v", head.Label, err))
		return nil, ctx.Err()
	}
	r.grafted[path] = true
	return exe, nil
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

// buildBase runs the build command at the base. While that does not make all
// that the heads need, it gives the base more of today's files, and tries again.
func (r *Resolver) buildBase(ctx context.Context, heads []*Plugin, then, now site) error {
	if then.tree == nil {
		return nil
	}
	var products, newFolders []string
	for _, head := range heads {
		for _, path := range head.Paths() {
			if head.exe.source == nil && now.tree.Holds(path) {
				products = append(products, then.tree.Place(now.tree.Origin(path)))
				newFolders = append(newFolders, then.tree.NewFolder(now.tree.Origin(path)))
			}
		}
	}
	asItWas := r.runBuild(ctx, then)
	lacking := unmade(products, then.tree)
	steps := []func() error{
		func() (err error) {
			for _, dir := range slices.DeleteFunc(newFolders, func(dir string) bool { return dir == "" }) {
				err = errors.Join(err, then.tree.Adopt(ctx, dir))
			}
			return err
		},
		func() error { return errors.Join(then.tree.Adopt(ctx, then.tree.Root), then.tree.AdoptBuildFiles(ctx)) },
	}
	for _, adopt := range steps {
		if len(lacking) == 0 {
			break
		}
		if err := adopt(); err != nil {
			return err
		}
		if r.runBuild(ctx, then) == nil && len(unmade(lacking, then.tree)) == 0 {
			for _, path := range lacking {
				r.grafted[path] = true
			}
			return nil
		}
	}
	return asItWas
}

// unmade returns the paths that a tree has neither in their place, nor in one from which they have moved.
func unmade(paths []string, tree *gitref.Tree) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		_, err := os.Stat(path)
		return err == nil || slices.ContainsFunc(tree.Gone(), func(old string) bool { return filepath.Base(old) == filepath.Base(path) })
	})
}
