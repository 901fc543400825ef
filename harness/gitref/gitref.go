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
	byRoot       map[string]tree
}

// A tree is a repository's folder and its copy.
type tree struct{ root, copy string }

// NewTrees puts its copies in scratch.
func NewTrees(ref, scratch string) *Trees { return &Trees{ref, scratch, map[string]tree{}} }

// Package returns the folder that stands for the Go package in dir. It does not
// exist if the package is new.
func (ts *Trees) Package(ctx context.Context, dir string) (string, error) {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return "", err
	}
	root, err := run(ctx, dir, nil, "git", "rev-parse", "--show-toplevel")
	if err != nil {
		return "", err
	}
	t, copied := ts.byRoot[root]
	if !copied {
		commit, err := resolve(ctx, root, ts.ref)
		if err != nil {
			return "", err
		}
		t.root = filepath.Clean(root)
		if t.copy, err = os.MkdirTemp(ts.scratch, "base"); err != nil {
			return "", err
		}
		if err := ts.export(ctx, t.root, commit, t.copy); err != nil {
			return "", err
		}
		ts.byRoot[root] = t
	}
	return t.moved(dir), t.repoint(ctx, dir)
}

// File returns the copy of a file, or the file itself if no copy has it.
func (ts *Trees) File(path string) string {
	absolute, err := filepath.Abs(path)
	for _, t := range ts.byRoot {
		if _, missing := os.Stat(t.moved(absolute)); err == nil && missing == nil && t.moved(absolute) != absolute {
			return t.moved(absolute)
		}
	}
	return path
}

// moved returns the place in the copy of a path in the repository, and any other path as it is.
func (t tree) moved(path string) string {
	real, err := filepath.EvalSymlinks(path)
	if err != nil {
		real = path
	}
	if inside, err := filepath.Rel(t.root, real); err == nil && filepath.IsLocal(inside) {
		return filepath.Join(t.copy, inside)
	}
	return path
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
		if commit, err := run(ctx, root, nil, "git", "rev-parse", "--verify", "--end-of-options", name+"^{commit}"); err == nil {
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
	var listing string
	for _, args := range [][]string{{"read-tree", commit}, {"checkout-index", "--all", "--prefix=" + to + "/"}, {"ls-files", "--stage", "-z"}} {
		args = append([]string{"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"}, args...)
		if listing, err = run(ctx, root, []string{"GIT_INDEX_FILE=" + filepath.Join(dir, "index")}, "git", args...); err != nil {
			return err
		}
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
