package gitref

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
)

// Dirty reports whether a tracked file of dir's repository differs from the
// commit, or the path own holds a new file. Other new files are often results.
func Dirty(ctx context.Context, dir, own string) bool {
	status := []string{"--no-optional-locks", "--literal-pathspecs", "status", "--porcelain"}
	changed, _ := run(ctx, dir, nil, "git", append(status, "--untracked-files=no")...)
	if changed == "" && own != "" {
		changed, _ = run(ctx, dir, nil, "git", append(status, "--untracked-files=normal", "--", own)...)
	}
	return changed != ""
}

// list returns the absolute paths that a git command prints.
func (t *Tree) list(ctx context.Context, args ...string) (paths []string, _ error) {
	listing, err := run(ctx, t.Root, nil, "git", append([]string{"--no-optional-locks"}, args...)...)
	for name := range strings.FieldsFuncSeq(listing, func(c rune) bool { return c == 0 }) {
		paths = append(paths, filepath.Join(t.Root, name))
	}
	return paths, err
}

// ChangedModules returns the folder of each Go module in which the working tree
// differs from the tree's commit, by the module's path. Documents do not count.
func (t *Tree) ChangedModules(ctx context.Context) (map[string]string, error) {
	changed, err := t.list(ctx, "diff", "-z", "--name-only", "--no-renames", t.Commit, "--")
	if err != nil {
		return nil, err
	}
	added, err := t.list(ctx, "ls-files", "-z", "--others", "--exclude-standard", "--", "*.go")
	modules := map[string]string{}
	for _, path := range append(changed, added...) {
		if dir := moduleDir(path, t.Root); dir != "" && filepath.Ext(path) != ".md" {
			text, _ := os.ReadFile(filepath.Join(dir, "go.mod")) // one that cannot be read has no path to match
			modules[modfile.ModulePath(text)] = dir
		}
	}
	return modules, err
}

// Modules returns the folder of each Go module in the working tree, by the module's path.
func (t *Tree) Modules(ctx context.Context) (map[string]string, error) {
	files, err := t.list(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ":(glob)**/go.mod")
	modules := map[string]string{}
	for _, path := range files {
		text, _ := os.ReadFile(path) // one that cannot be read has no path to match
		modules[modfile.ModulePath(text)] = filepath.Dir(path)
	}
	return modules, err
}

// moduleDir returns the nearest folder with a go.mod, from path up to top, or "".
func moduleDir(path, top string) string {
	for dir := path; within(top, dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	return ""
}

// Gone returns the files of the copy that the working tree does not have. They include what a build has made there.
func (t *Tree) Gone() (paths []string) {
	// A folder that cannot be read has nothing to offer.
	_ = filepath.WalkDir(t.Copy, func(path string, entry os.DirEntry, err error) error {
		if _, missing := os.Lstat(t.Origin(path)); err == nil && missing != nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}
