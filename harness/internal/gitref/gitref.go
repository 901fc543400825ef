// Package gitref writes out a repository as it was at a ref, and changes
// nothing in the repository: not its files, its index or its list of worktrees.
package gitref

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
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
		return t, errors.Join(copyWorkingTree(ctx, t.Root, t.Copy), t.mendLinks())
	}
	if t.Commit, err = resolve(ctx, t.Root, ts.ref); err != nil {
		return nil, err
	}
	return t, errors.Join(ts.export(ctx, t.Root, t.Commit, t.Copy), t.mendLinks())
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

// FileAt returns a file as it was at a ref, under whatever name, or nil if it was not there.
func FileAt(ctx context.Context, ref, path string) ([]byte, error) {
	dir, name := filepath.Dir(path), filepath.Base(path)
	places, err := run(ctx, dir, nil, "git", "rev-parse", "--show-toplevel", "--show-prefix")
	if err != nil {
		return nil, errors.New("it is in no git repository")
	}
	if _, err := run(ctx, dir, nil, "git", "check-ignore", "--quiet", "--", name); err == nil {
		return nil, errors.New("git ignores it, so no commit will have it")
	}
	root, prefix, _ := strings.Cut(places, "\n")
	commit, err := resolve(ctx, root, ref)
	if err != nil {
		return nil, err
	}
	formerly, err := renames(ctx, root, commit)
	if err != nil {
		return nil, err
	}
	path = filepath.Join(root, prefix, name)
	name = filepath.ToSlash(cmp.Or(formerly[path], path)[len(filepath.Clean(root))+1:])
	listed, err := run(ctx, root, nil, "git", "--literal-pathspecs", "ls-tree", commit, "--", name)
	if listed == "" {
		return nil, err
	}
	return output(ctx, root, nil, "git", "cat-file", "blob", commit+":"+name)
}

// renames gives for each tracked file that has moved since a commit the path that it had then.
func renames(ctx context.Context, root, commit string) (map[string]string, error) {
	listing, err := run(ctx, root, nil, "git", "--no-optional-locks", "diff", "-z", "--name-status", "-M", "--diff-filter=R", commit, "--")
	formerly := map[string]string{}
	for entry := range slices.Chunk(strings.Split(listing, "\x00"), 3) {
		if len(entry) == 3 {
			formerly[filepath.Join(root, entry[2])] = filepath.Join(root, entry[1])
		}
	}
	return formerly, err
}

// Environ is the environment without what ties git to one repository. A hook
// inherits those variables, and they would mislead git in any other folder.
func Environ() []string {
	ties := []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"}
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(ties, name)
	})
}

// run returns what a program prints, without the last newline.
func run(ctx context.Context, dir string, env []string, program string, args ...string) (string, error) {
	out, err := output(ctx, dir, env, program, args...)
	return strings.TrimSuffix(string(out), "\n"), err
}

func output(ctx context.Context, dir string, env []string, program string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env = dir, append(Environ(), env...)
	out, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s in %s: %s", program, dir, strings.TrimSpace(string(failed.Stderr)))
	}
	return out, err
}
