package gitref

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A Tree is a repository's folder and a copy of it. Neither path has links in it.
type Tree struct {
	Root, Copy string
	// Commit is what the copy is of, or "" for the working tree.
	Commit string
	// Taken names the files and folders that the copy has been given from the working tree, from the root.
	Taken []string
	// workspace is the go.work that stands for the user's, or "".
	workspace string
}

// Environ is the environment for a build in the copy. The tree may be nil, for one in the user's own folders.
func (t *Tree) Environ() []string {
	switch {
	case t == nil:
		return os.Environ()
	case t.workspace == "":
		return Environ()
	}
	return append(Environ(), "GOWORK="+t.workspace)
}

// Origin returns the path in the repository that one in the copy stands for.
func (t *Tree) Origin(path string) string { return t.Root + strings.TrimPrefix(path, t.Copy) }

// Place returns the place in the copy of an absolute path in the repository,
// and any other path as it is. The file need not exist in either.
func (t *Tree) Place(path string) string {
	// Links within the repository are left for the copy to resolve, since they may differ there.
	for dir := path; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if target, err := filepath.EvalSymlinks(dir); err == nil && target == t.Root {
			return t.Copy + path[len(dir):]
		}
	}
	for dir := path; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if target, err := filepath.EvalSymlinks(dir); err == nil && within(t.Root, target) && !within(t.Copy, target) {
			return t.Copy + target[len(t.Root):] + path[len(dir):]
		}
	}
	return path
}

// Holds reports whether a file really lies in the copy.
func (t *Tree) Holds(path string) bool { return within(t.Copy, resolved(path)) }

// Original reports whether a file really lies in the repository's own folder.
func (t *Tree) Original(path string) bool { return within(t.Root, resolved(path)) && !t.Holds(path) }

func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func within(dir, path string) bool {
	return path == dir || strings.HasPrefix(path, dir+string(filepath.Separator))
}

// PrepareBuild readies the copy for a build command that starts in the repository's folder dir.
func (t *Tree) PrepareBuild(ctx context.Context, dir string) error {
	if _, noGo := exec.LookPath("go"); noGo == nil && moduleDir(t.Place(dir), t.Copy) != "" {
		if err := t.Repoint(ctx, t.Place(dir), dir); err != nil {
			return err
		}
	}
	// A copy's times say nothing of what is up to date, and a product of an
	// earlier build may have been committed. Older than any source, it is made again.
	longAgo := time.Date(1990, 1, 1, 0, 0, 0, 0, time.UTC)
	return filepath.WalkDir(t.Copy, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !IsBinary(path) {
			return err
		}
		return os.Chtimes(path, longAgo, longAgo)
	})
}

// mendLinks points into the copy each link that names a file of the repository by its absolute path.
func (t *Tree) mendLinks() error {
	return filepath.WalkDir(t.Copy, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type()&fs.ModeSymlink == 0 {
			return err
		}
		target, err := os.Readlink(path)
		if err != nil || !filepath.IsAbs(target) || !exists(t.Place(target)) {
			return err
		}
		return errors.Join(os.Remove(path), os.Symlink(t.Place(target), path))
	})
}

// IsBinary goes by a zero byte near the start, as git does.
func IsBinary(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }()
	start := make([]byte, 512)
	n, _ := f.Read(start)
	return bytes.Contains(start[:n], []byte{0})
}

// copyWorkingTree copies the files below root that git tracks or does not ignore.
func copyWorkingTree(ctx context.Context, root, to string) error {
	for _, which := range []string{"--cached", "--others"} {
		listing, err := run(ctx, root, nil, "git", "ls-files", "-z", "--deduplicate", "--exclude-standard", which)
		if err != nil {
			return err
		}
		for name := range strings.FieldsFuncSeq(listing, func(c rune) bool { return c == 0 }) {
			from := filepath.Join(root, name)
			if within(filepath.Dir(to), from) {
				continue // the temporary folder may lie in the repository
			}
			// An untracked file may be the product of an earlier build. With its old time, it is made again.
			keepTime := which == "--others"
			if err := copyEntry(ctx, from, filepath.Join(to, name), keepTime); err != nil {
				return err
			}
		}
	}
	return nil
}

func copyEntry(ctx context.Context, from, to string, keepTime bool) error {
	info, err := os.Lstat(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil // deleted, and not yet committed
	}
	if err := errors.Join(err, ctx.Err(), os.MkdirAll(filepath.Dir(to), 0o755)); err != nil {
		return err
	}
	switch {
	case info.IsDir():
		if _, err := os.Stat(filepath.Join(from, ".git")); err != nil {
			return nil // a submodule that is not checked out
		}
		return copyWorkingTree(ctx, from, to)
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := os.Readlink(from)
		return errors.Join(err, os.Symlink(target, to))
	}
	if err := copyFile(from, to, info.Mode().Perm()); err != nil || !keepTime {
		return err
	}
	return os.Chtimes(to, info.ModTime(), info.ModTime())
}

func copyFile(from, to string, mode fs.FileMode) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }()
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}
