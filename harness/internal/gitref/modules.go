package gitref

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
)

// Repoint mends the paths in the go.mod and go.work of a package in the copy, so
// that it builds with the copy's code and with the same outside folders. today
// is that package's folder in the working tree.
func (t *Tree) Repoint(ctx context.Context, dir, today string) error {
	// With a vendor folder, Go reads no replaced module, and refuses a go.mod that differs from what was vendored.
	if module := moduleDir(dir, t.Copy); module != "" && !exists(filepath.Join(module, "vendor", "modules.txt")) {
		mod := filepath.Join(module, "go.mod")
		if err := t.rewrite(mod, mod, t.Origin(module)); err != nil {
			return err
		}
	}
	work, err := workspaceOf(ctx, today)
	t.workspace = ""
	if work == "" {
		return err
	}
	// A workspace is often untracked, or lies above the repository.
	from, to := t.Place(work), t.Place(work)
	if to == work {
		to = filepath.Join(t.Copy, "go.work")
	}
	if !exists(from) {
		from = work
	}
	t.workspace = to
	return t.rewrite(from, to, filepath.Dir(work))
}

// workspaceOf returns the go.work that holds in a folder, or "".
func workspaceOf(ctx context.Context, dir string) (string, error) {
	work, err := run(ctx, dir, []string{"PWD=" + dir}, "go", "env", "GOWORK")
	if work == "off" {
		return "", nil
	}
	return work, err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// rewrite copies a go.mod or go.work whose relative paths start from origin.
func (t *Tree) rewrite(from, to, origin string) error {
	text, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	// place returns where a folder lies. A relative path that holds in the copy too stays as it is.
	place := func(line *modfile.Line, written string) string {
		path := t.Place(written)
		if !filepath.IsAbs(written) {
			path = t.Place(filepath.Join(origin, written))
		}
		if path != filepath.Join(filepath.Dir(to), written) {
			line.Token[len(line.Token)-1] = modfile.AutoQuote(path)
		}
		return path
	}
	var syntax *modfile.FileSyntax
	var replaces []*modfile.Replace
	if filepath.Base(from) == "go.mod" {
		f, err := modfile.Parse(from, text, nil)
		if err != nil {
			return err
		}
		syntax, replaces = f.Syntax, f.Replace
	} else {
		f, err := modfile.ParseWork(from, text, nil)
		if err != nil {
			return err
		}
		syntax, replaces = f.Syntax, f.Replace
		for _, use := range f.Use {
			if !exists(filepath.Join(place(use.Syntax, use.Path), "go.mod")) {
				err = errors.Join(err, f.DropUse(use.Path)) // the module is newer than the copy
			}
		}
		if err != nil {
			return err
		}
		f.Cleanup()
	}
	for _, r := range replaces {
		if modfile.IsDirectoryPath(r.New.Path) {
			place(r.Syntax, r.New.Path)
		}
	}
	return errors.Join(os.MkdirAll(filepath.Dir(to), 0o755), os.WriteFile(to, modfile.Format(syntax), 0o644))
}
