// Package gitref writes out a repository as it was at a ref, and changes
// nothing in the repository: not its files, its index or its list of worktrees.
package gitref

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// Trees holds a copy of each repository that was asked for.
type Trees struct {
	ref, scratch string
	byRoot       map[string]*Tree
}

// NewTrees puts its copies in scratch. With the ref "" they are of the working
// tree, without the files that git ignores.
func NewTrees(ref, scratch string) *Trees { return &Trees{ref, scratch, map[string]*Tree{}} }

// Of returns the copy of the repository that holds dir.
func (ts *Trees) Of(ctx context.Context, dir string) (_ *Tree, err error) {
	root, err := run(ctx, dir, nil, "git", "rev-parse", "--show-toplevel")
	if err != nil || ts.byRoot[root] != nil {
		return ts.byRoot[root], err
	}
	t := &Tree{Root: filepath.Clean(root)}
	if t.Copy, err = os.MkdirTemp(ts.scratch, "tree"); err != nil {
		return nil, err
	}
	if t.Copy, err = filepath.EvalSymlinks(t.Copy); err != nil {
		return nil, err
	}
	ts.byRoot[root] = t
	if ts.ref == "" {
		return t, copyWorkingTree(ctx, t.Root, t.Copy)
	}
	if t.commit, err = resolve(ctx, t.Root, ts.ref); err != nil {
		return nil, err
	}
	return t, ts.export(ctx, t.Root, t.commit, t.Copy)
}

// Tracked reports whether git tracks the file.
func Tracked(ctx context.Context, path string) bool {
	dir, name := filepath.Dir(path), filepath.Base(path)
	_, err := run(ctx, dir, nil, "git", "--literal-pathspecs", "ls-files", "--error-unmatch", "--", name)
	return err == nil
}

// Head returns the commit that dir is at, and its time.
func Head(ctx context.Context, dir string) (id string, when time.Time, err error) {
	out, err := run(ctx, dir, nil, "git", "log", "-1", "--no-show-signature", "--format=%H %ct")
	var seconds int64
	if err == nil {
		_, err = fmt.Sscan(out, &id, &seconds)
	}
	return id, time.Unix(seconds, 0).UTC(), err
}

var commitID = regexp.MustCompile(`^[0-9a-f]{40,64}$`)

// resolve falls back on the remote's branch, which is all that a CI clone has.
func resolve(ctx context.Context, root, ref string) (string, error) {
	for _, name := range []string{ref, "origin/" + ref} {
		commit, err := run(ctx, root, nil, "git", "rev-parse", "--verify", "--end-of-options", name+"^{commit}")
		if err == nil {
			return commit, nil
		}
	}
	fetch, branch := "git fetch ", strings.TrimPrefix(ref, "origin/")
	shallow, _ := run(ctx, root, nil, "git", "rev-parse", "--is-shallow-repository")
	if shallow == "true" {
		fetch += "--depth=1 "
	}
	switch {
	case commitID.MatchString(ref):
		fetch += "origin " + ref
	case regexp.MustCompile(`^[\w./-]+$`).MatchString(ref):
		fetch += "origin " + branch + ":refs/remotes/origin/" + branch
	case shallow == "true":
		fetch = "git fetch --unshallow"
	default:
		return "", fmt.Errorf("this clone has no commit %q", ref)
	}
	return "", fmt.Errorf("this clone has no commit %q; to get it, run: %s", ref, fetch)
}

// export goes through an index of its own. git archive would leave out files
// marked export-ignore.
func (ts *Trees) export(ctx context.Context, root, commit, to string) error {
	dir, err := os.MkdirTemp(ts.scratch, "index")
	if err != nil {
		return err
	}
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(dir, "index")}
	git := func(args ...string) (string, error) {
		plainIndex := []string{"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"}
		return run(ctx, root, env, "git", append(plainIndex, args...)...)
	}
	if _, err := git("read-tree", commit); err != nil {
		return err
	}
	if _, err := git("checkout-index", "--all", "--prefix="+to+"/"); err != nil {
		return err
	}
	listing, err := git("ls-files", "--stage", "-z")
	if err != nil {
		return err
	}
	for _, link := range submodule.FindAllStringSubmatch(listing, -1) {
		if _, err := os.Stat(filepath.Join(root, link[2], ".git")); err != nil {
			continue // the working tree builds without it too
		}
		if err := ts.export(ctx, filepath.Join(root, link[2]), link[1], filepath.Join(to, link[2])); err != nil {
			return fmt.Errorf("submodule %s: %w", link[2], err)
		}
	}
	return nil
}

var submodule = regexp.MustCompile(`(?:^|\x00)160000 (\w+) 0\t([^\x00]+)`)

func run(ctx context.Context, dir string, env []string, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	out, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s in %s: %s", program, dir, strings.TrimSpace(string(failed.Stderr)))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}
