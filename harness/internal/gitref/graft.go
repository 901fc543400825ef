package gitref

// A plugin is often newer than the code that it is to measure. The functions here
// graft it onto a copy from before its time, and leave that copy's own code as it was.

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"go/version"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// Adopt gives the copy those files below a folder of the working tree that it lacks.
func (t *Tree) Adopt(ctx context.Context, dir string) error {
	dir = t.Origin(t.Place(dir)) // without links, as git gives paths
	paths, err := t.list(ctx, "--literal-pathspecs", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", dir)
	if err != nil {
		return err
	}
	return t.adopt(ctx, paths)
}

// adopt gives the copy those of the files that it lacks. One that has only moved
// gets its old text, or else today's code would be compared with itself.
func (t *Tree) adopt(ctx context.Context, paths []string) error {
	formerly, err := renames(ctx, t.Root, t.Commit)
	if err != nil {
		return err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return exists(t.Place(path)) || !exists(path) })
	for _, path := range paths {
		if formerly[path] == "" {
			t.noteTaken(cmp.Or(t.NewFolder(path), path))
		}
	}
	for _, path := range paths {
		from := path
		if formerly[path] != "" {
			from = t.Place(formerly[path])
		}
		if err := copyEntry(ctx, from, t.Place(path), false); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tree) noteTaken(path string) {
	name := filepath.ToSlash(path[len(t.Root)+1:])
	covers := func(taken string) bool { return name == taken || strings.HasPrefix(name, taken+"/") }
	if !slices.ContainsFunc(t.Taken, covers) {
		t.Taken = append(t.Taken, name)
	}
}

// NewFolder returns the outermost folder on a path of the working tree that the copy lacks, or "".
func (t *Tree) NewFolder(path string) (outermost string) {
	for dir := path; within(t.Root, dir) && !exists(t.Place(dir)); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			outermost = dir
		}
	}
	return outermost
}

var buildFile = regexp.MustCompile(`^((GNUm|M|m)akefile|CMakeLists\.txt|meson\.build|Cargo\.(toml|lock)|.*\.mk)$`)

// AdoptBuildFiles replaces the copy's makefiles and their like with those of the working tree.
func (t *Tree) AdoptBuildFiles(ctx context.Context) error {
	paths, err := t.list(ctx, "ls-files", "-z")
	for _, path := range paths {
		if buildFile.MatchString(filepath.Base(path)) {
			err = errors.Join(err, t.overwrite(ctx, path))
		}
	}
	return err
}

func (t *Tree) overwrite(ctx context.Context, path string) error {
	today, _ := os.ReadFile(path) // copyEntry reports an error
	if then, err := os.ReadFile(t.Place(path)); err == nil && bytes.Equal(then, today) {
		return nil
	}
	t.noteTaken(t.Origin(t.Place(path)))
	if err := os.RemoveAll(t.Place(path)); err != nil {
		return err
	}
	return copyEntry(ctx, path, t.Place(path), false)
}

// GraftGo readies the copy to build the working tree's main package at dir. packages
// holds the folders of the repository that it imports, of which the copy gets those that it lacks.
func (t *Tree) GraftGo(ctx context.Context, dir string, packages []string) error {
	dir = t.Origin(t.Place(dir)) // without links, as packages are
	for _, pkg := range slices.Insert(packages, 0, dir) {
		if err := t.graftPackage(ctx, pkg); err != nil {
			return err
		}
	}
	module := moduleDir(dir, t.Root)
	if module == "" {
		return nil
	}
	// A vendor folder lacks either the SDK or the old code, so all comes from modules.
	if err := errors.Join(os.RemoveAll(t.Place(filepath.Join(module, "vendor"))), t.addRequirements(module)); err != nil {
		return err
	}
	work, err := workspaceOf(ctx, dir)
	if work != "" && t.Original(work) {
		err = t.overwrite(ctx, work)
	}
	if err == nil {
		err = t.Repoint(ctx, t.Place(dir), dir)
	}
	if err == nil && work == "" {
		// The old code may need other modules than today's. If this fails, the build will say why.
		_, _ = run(ctx, t.Place(dir), nil, "go", "list", "-buildvcs=false", "-mod=mod", "-deps", ".")
	}
	return err
}

func (t *Tree) graftPackage(ctx context.Context, dir string) error {
	if folder := t.NewFolder(dir); folder != "" {
		return t.Adopt(ctx, folder)
	}
	var files []string
	if module := moduleDir(dir, t.Root); module != "" {
		files = append(files, filepath.Join(module, "go.mod"), filepath.Join(module, "go.sum"))
	}
	isGo := func(e os.DirEntry) bool { return filepath.Ext(e.Name()) == ".go" }
	if then, _ := os.ReadDir(t.Place(dir)); !slices.ContainsFunc(then, isGo) {
		today, _ := os.ReadDir(dir) // the build reports a folder that cannot be read
		for _, e := range slices.DeleteFunc(today, os.DirEntry.IsDir) {
			files = append(files, filepath.Join(dir, e.Name()))
		}
	}
	return t.adopt(ctx, files)
}

// addRequirements adds to the copy's go.mod the modules that only today's names, such as the SDK.
func (t *Tree) addRequirements(module string) error {
	path := filepath.Join(module, "go.mod")
	today, errToday := readModule(path)
	then, errThen := readModule(t.Place(path))
	if err := errors.Join(errToday, errThen); err != nil {
		return err
	}
	var errs []error
	if today.Go != nil && (then.Go == nil || version.Compare("go"+then.Go.Version, "go"+today.Go.Version) < 0) {
		errs = append(errs, then.AddGoStmt(today.Go.Version))
	}
	for _, r := range today.Require {
		if !slices.ContainsFunc(then.Require, func(o *modfile.Require) bool { return o.Mod.Path == r.Mod.Path }) {
			then.AddNewRequire(r.Mod.Path, r.Mod.Version, r.Indirect)
		}
	}
	for _, r := range today.Replace {
		if !slices.ContainsFunc(then.Replace, func(o *modfile.Replace) bool { return o.Old.Path == r.Old.Path }) {
			errs = append(errs, then.AddReplace(r.Old.Path, r.Old.Version, r.New.Path, r.New.Version))
		}
	}
	errs = append(errs, os.WriteFile(t.Place(path), modfile.Format(then.Syntax), 0o644))

	sum := filepath.Join(module, "go.sum")
	sumsToday, _ := os.ReadFile(sum) // a module without dependencies has none
	sumsThen, _ := os.ReadFile(t.Place(sum))
	return errors.Join(append(errs, os.WriteFile(t.Place(sum), slices.Concat(sumsThen, []byte("\n"), sumsToday), 0o644))...)
}

func readModule(path string) (*modfile.File, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return modfile.Parse(path, text, nil)
}
