package gitref

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
)

var submodule = regexp.MustCompile(`(?:^|\x00)160000 (\w+) 0\t([^\x00]+)`)

// export writes out a commit of the repository at root. It goes through an index
// of its own, since git archive would leave out files marked export-ignore.
func (ts *Trees) export(ctx context.Context, root, commit, to string) error {
	dir, err := os.MkdirTemp(ts.scratch, "index")
	if err != nil {
		return err
	}
	holder, err := holderOf(ctx, root, commit, dir)
	if err != nil {
		return err
	}
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(dir, "index")}
	git := func(args ...string) (string, error) {
		plainIndex := []string{"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"}
		return run(ctx, holder, env, "git", append(plainIndex, args...)...)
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

// holderOf returns a repository that has the commit. A shallow submodule lacks the one
// from before it was bumped, so that is fetched from its origin into a new one in scratch.
func holderOf(ctx context.Context, root, commit, scratch string) (string, error) {
	if _, err := run(ctx, root, nil, "git", "cat-file", "-e", commit+"^{commit}"); err == nil {
		return root, nil
	}
	// Its own settings have the address, and in CI the credentials.
	settings, err := run(ctx, root, nil, "git", "rev-parse", "--path-format=absolute", "--git-path", "config")
	if err != nil {
		return "", err
	}
	if _, err := run(ctx, scratch, nil, "git", "init", "--quiet"); err != nil {
		return "", err
	}
	fetch := []string{"-c", "include.path=" + settings, "fetch", "--quiet", "--no-recurse-submodules", "--depth=1", "origin", commit}
	if _, err := run(ctx, scratch, []string{"GIT_TERMINAL_PROMPT=0"}, "git", fetch...); err != nil && ctx.Err() == nil {
		// Git's own message may hold an address with a password.
		return "", fmt.Errorf("its commit %.12s is not in this clone, and could not be fetched; in %s, run: git fetch origin %s", commit, root, commit)
	}
	return scratch, ctx.Err()
}
