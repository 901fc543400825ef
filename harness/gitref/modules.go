package gitref

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
)

// Repoint mends the paths in the go.mod and go.work of the package in dir, so
// that the copy builds with its own code and with the same outside folders.
func (t *Tree) Repoint(ctx context.Context, dir string) error {
	files, err := run(ctx, dir, nil, "go", "env", "GOMOD", "GOWORK")
	if err != nil {
		return err
	}
	mod, work, _ := strings.Cut(files, "\n")
	if t.Place(mod) != mod {
		if err := t.rewrite(t.Place(mod), t.Place(mod), filepath.Dir(mod)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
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
