package gitref

import (
	"context"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
)

// Repoint mends the paths in the go.mod and go.work of a package in the copy, so
// that it builds with the copy's code and with the same outside folders. today
// is that package's folder in the working tree.
func (t *Tree) Repoint(ctx context.Context, dir, today string) error {
	if module := moduleDir(dir, t.Copy); module != "" {
		mod := filepath.Join(module, "go.mod")
		if err := t.rewrite(mod, mod, t.Root+module[len(t.Copy):]); err != nil {
			return err
		}
	}
	work, err := run(ctx, today, nil, "go", "env", "GOWORK")
	if err != nil {
		return err
	}
	if work == "" || work == "off" {
		return nil
	}
	// A workspace is often untracked, or lies above the repository.
	from, to := t.Place(work), t.Place(work)
	if to == work {
		to = filepath.Join(t.Copy, "go.work")
	}
	if _, err := os.Stat(from); err != nil {
		from = work
	}
	return t.rewrite(from, to, filepath.Dir(work))
}

// rewrite copies a go.mod or go.work whose relative paths start from origin.
func (t *Tree) rewrite(from, to, origin string) error {
	text, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	place := func(line *modfile.Line, path string) {
		if !modfile.IsDirectoryPath(path) {
			return
		}
		if !filepath.IsAbs(path) {
			path = filepath.Join(origin, path)
		}
		line.Token[len(line.Token)-1] = modfile.AutoQuote(t.Place(path))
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
			place(use.Syntax, use.Path)
		}
	}
	for _, r := range replaces {
		place(r.Syntax, r.New.Path)
	}
	return os.WriteFile(to, modfile.Format(syntax), 0o644)
}
