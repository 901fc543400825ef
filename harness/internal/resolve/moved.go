package resolve

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/entrobench/entrobench/harness/internal/gitref"
)

// sdkImport marks the source of a plugin in Go.
const sdkImport = `"github.com/entrobench/entrobench/sdk"`

// earlierExecutable returns the executable that has the plugin in the tree, or
// errAbsent. One that has moved since is found among what the working tree has lost.
func (r *Resolver) earlierExecutable(ctx context.Context, head *Plugin, tree *gitref.Tree) (*Executable, error) {
	if head.origin == "" {
		return head.exe, nil
	}
	path := tree.Place(head.origin)
	if info, err := os.Stat(path); err == nil && (!info.IsDir() || holdsGo(path)) {
		return r.executableIn(ctx, tree, path, head)
	}
	var unbuilt error
	for _, path := range formerPlaces(head, tree) {
		exe, err := r.executableIn(ctx, tree, path, head)
		unbuilt = cmp.Or(unbuilt, err)
		if err == nil && exe.named(head.Name) != nil {
			former := strings.TrimPrefix(path, tree.Copy+string(filepath.Separator))
			r.progress.Note(fmt.Sprintf("%s has moved: its base is %s", head.Label, former))
			return exe, nil
		}
	}
	if unbuilt != nil {
		return nil, fmt.Errorf("it may have moved from a place that cannot be built: %w", unbuilt)
	}
	return nil, errAbsent
}

func (r *Resolver) executableIn(ctx context.Context, tree *gitref.Tree, path string, head *Plugin) (*Executable, error) {
	if head.exe.source != nil {
		if err := tree.Repoint(ctx, path, head.origin); err != nil {
			return nil, err
		}
	}
	return r.executable(ctx, path, tree)
}

// formerPlaces returns the Go packages that use the SDK, or the files with the
// plugin's file name, that the tree has and the working tree lacks.
func formerPlaces(head *Plugin, tree *gitref.Tree) (places []string) {
	for _, path := range tree.Gone() {
		switch {
		case head.exe.source == nil && filepath.Base(path) == filepath.Base(head.origin):
			places = append(places, path)
		case head.exe.source != nil && filepath.Ext(path) == ".go":
			if text, _ := os.ReadFile(path); bytes.Contains(text, []byte(sdkImport)) {
				places = append(places, filepath.Dir(path))
			}
		}
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// linksTheChange refuses a plugin that takes a module from elsewhere, when the
// repository's own copy of that module is what has changed.
func linksTheChange(ctx context.Context, head *Plugin, base, now site) error {
	if head.exe.source == nil {
		return nil
	}
	changed, err := base.tree.ChangedModules(ctx)
	if err != nil {
		return err
	}
	for _, p := range head.exe.source.packages {
		if p.Module == nil || changed[p.Module.Path] == "" {
			continue
		}
		own := now.path(p.folderIn(changed[p.Module.Path]))
		if !sameFolder(own, p.Dir) && !isFreshCopy(p.Dir, own) {
			return fmt.Errorf("%s has changed in this repository, but %s links another copy of it, so the change would not be tested. "+
				"Point the plugin's go.mod at the repository with a replace line, and refresh any vendor folder", p.Module.Path, head.Typed)
		}
	}
	return nil
}

func sameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// isFreshCopy reports whether a package was vendored from its own folder as that now is.
func isFreshCopy(vendored, own string) bool {
	if !slices.Contains(strings.Split(filepath.ToSlash(vendored), "/"), "vendor") {
		return false
	}
	entries, err := os.ReadDir(own)
	return err == nil && !slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		original, _ := os.ReadFile(filepath.Join(own, e.Name())) // a folder has no text
		copied, missing := os.ReadFile(filepath.Join(vendored, e.Name()))
		if missing != nil {
			// Tests are not vendored, and nor are files that no build takes.
			isCode := filepath.Ext(e.Name()) == ".go" && !strings.HasSuffix(e.Name(), "_test.go")
			return isCode && !bytes.Contains(original, []byte("//go:build ignore"))
		}
		return !bytes.Equal(original, copied)
	})
}
