// Package scaffold writes a working plugin for its author to start from.
package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/entrobench/entrobench/plugins/examples"
	"github.com/entrobench/entrobench/sdk/spec"
)

// Options say which plugin to write.
type Options struct {
	// Language is one of Languages, and Kind one of Kinds.
	Language, Kind string
	// SDK is a checkout of entrobench or a released version, for a plugin in Go.
	SDK string
}

// A Project is a plugin's folder. Its paths start from that folder, and have slashes.
type Project struct {
	// Source is the file to edit, and Plugin what to name with -p.
	Source, Plugin string
	// Build is the command that makes Plugin, if entrobench does not build it by itself.
	Build []string
	// Advice is what else its author should know, if anything.
	Advice string

	files files
	// finish, if set, runs once the files are written.
	finish func(ctx context.Context, dir string) error
}

type files map[string][]byte

type language struct {
	name  string
	kinds []string
	// project gets the plugin's name, and its folder as the user will type it.
	project func(name, dir string, o Options) (*Project, error)
}

// Kinds lists the kinds of plugin.
var Kinds = []string{"encoder", "estimator", "model"}

var languages = []language{
	{"go", Kinds, goProject},
	{"c", Kinds[:1], cProject},
	{"rust", Kinds[:1], rustProject},
	{"python", Kinds[:2], pythonProject},
}

// Languages lists the languages that a plugin can be written in.
func Languages() (names []string) {
	for _, l := range languages {
		names = append(names, l.name)
	}
	return names
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// Write fills a new or empty folder, and leaves it as it was if it fails. The
// plugin is named after the folder.
func Write(ctx context.Context, dir string, o Options) (*Project, error) {
	l, err := o.language()
	if err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	isNew := errors.Is(err, fs.ErrNotExist)
	switch {
	case len(entries) > 0:
		return nil, fmt.Errorf("%s is not empty", dir)
	case err != nil && !isNew:
		return nil, err
	}
	name := notInName.ReplaceAllString(strings.ToLower(filepath.Base(absolute)), "-")
	p, err := l.project(cmp.Or(strings.Trim(name, "-"), o.Kind), dir, o)
	if err != nil {
		return nil, err
	}
	if err := p.write(ctx, absolute); err != nil {
		p.remove(absolute, isNew)
		return nil, err
	}
	return p, nil
}

func (o Options) language() (language, error) {
	i := slices.Index(Languages(), strings.ToLower(o.Language))
	switch {
	case i < 0:
		return language{}, fmt.Errorf("unknown language %q; there are: %s", o.Language, strings.Join(Languages(), ", "))
	case !slices.Contains(Kinds, o.Kind):
		return language{}, spec.Unknown("kind", o.Kind, Kinds)
	case !slices.Contains(languages[i].kinds, o.Kind):
		return language{}, fmt.Errorf("the kind %s cannot be written in %s, which has: %s", o.Kind, o.Language, strings.Join(languages[i].kinds, ", "))
	}
	return languages[i], nil
}

func (p *Project) write(ctx context.Context, dir string) error {
	for name, text := range p.files {
		path := filepath.Join(dir, name)
		mode := fs.FileMode(0o644)
		if bytes.HasPrefix(text, []byte("#!")) {
			mode = 0o755
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, text, mode)); err != nil {
			return err
		}
	}
	if p.finish == nil {
		return nil
	}
	return p.finish(ctx, dir)
}

func (p *Project) remove(dir string, folderToo bool) {
	for name := range p.files {
		top, _, _ := strings.Cut(name, "/")
		_ = os.RemoveAll(filepath.Join(dir, top)) // the folder was empty before
	}
	if folderToo {
		_ = os.Remove(dir)
	}
}

// template returns the files of an example, with another name for its plugin.
func template(folder, name string) files {
	rename := strings.NewReplacer("example", name)
	all := files{}
	// The folders are embedded, so nothing here can fail.
	root, _ := fs.Sub(examples.Templates, folder)
	for path, text := range read(root) {
		all[rename.Replace(path)] = []byte(rename.Replace(string(text)))
	}
	return all
}

// read returns all the files of an embedded folder.
func read(root fs.FS) files {
	all := files{}
	_ = fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			all[path], _ = fs.ReadFile(root, path)
		}
		return nil
	})
	return all
}

func (f files) with(more files) files {
	maps.Copy(f, more)
	return f
}
