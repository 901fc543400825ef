package dataset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// versionControl lists the folders that are never data.
var versionControl = []string{".git", ".hg", ".svn"}

// local returns the files at an absolute path.
func (r *Resolver) local(ctx context.Context, path string, info os.FileInfo) ([]*File, error) {
	if info.IsDir() {
		return folder(path)
	}
	name := textName(filepath.Base(path))
	if !info.Mode().IsRegular() { // a pipe, as from <(command)
		in, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		files, err := r.spool(ctx, in, name)
		return files, errors.Join(err, in.Close())
	}
	f, err := newFile(path, name)
	if err != nil {
		return nil, err
	}
	f.Dataset, f.folders = looseFiles, splitPath(filepath.Dir(path))
	return []*File{f}, nil
}

// folder returns the regular files below root, and those that links there point to.
func folder(root string) (files []*File, err error) {
	folders := splitPath(root)
	// The trailing separator makes the walk enter a root that is a link.
	err = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains(versionControl, entry.Name()):
			return filepath.SkipDir
		case !entry.Type().IsRegular():
			if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
				return err
			}
		}
		name, err := filepath.Rel(root, path)
		if err != nil {
			return err
		}
		f, err := newFile(path, textName(filepath.ToSlash(name)))
		if err == nil {
			f.folders, f.InFolder = folders, true
			files = append(files, f)
		}
		return err
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no files", root)
	}
	return files, err
}

// splitPath has ~ for a folder named like the user's home, since names are shared.
func splitPath(path string) []string {
	folders := strings.Split(textName(strings.TrimSuffix(filepath.ToSlash(path), "/")), "/")
	home, _ := os.UserHomeDir()
	if i := slices.Index(folders, filepath.Base(home)); i >= 0 {
		folders[i] = "~"
	}
	return folders
}

// textName spells out bytes that are not UTF-8, which JSON would merge.
func textName(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	quoted := strconv.Quote(name)
	return quoted[1 : len(quoted)-1]
}

// nameUniquely puts as many folders before a name as it takes to tell it from
// the others, and names each folder's dataset in the same way.
func nameUniquely(files []*File) error {
	names := make([]*name, len(files))
	datasets := map[string]*name{}
	for i, f := range files {
		names[i] = &name{f.folders, f.Name}
		if key, last := strings.Join(f.folders, "/"), len(f.folders)-1; f.Dataset == "" && datasets[key] == nil {
			datasets[key] = &name{f.folders[:last], cmp.Or(f.folders[last], "/")}
		}
	}
	if err := errors.Join(lengthen(names), lengthen(slices.Collect(maps.Values(datasets)))); err != nil {
		return err
	}
	for i, f := range files {
		if f.Name = names[i].text; f.Dataset == "" {
			f.Dataset = datasets[strings.Join(f.folders, "/")].text
		}
	}
	return nil
}

type name struct {
	above []string
	text  string
}

func lengthen(names []*name) error {
	for {
		uses := map[string]int{}
		for _, n := range names {
			uses[n.text]++
		}
		if len(uses) == len(names) {
			return nil
		}
		var stuck string
		grown := false
		for _, n := range names {
			if last := len(n.above) - 1; uses[n.text] > 1 && last >= 0 {
				n.above, n.text, grown = n.above[:last], n.above[last]+"/"+n.text, true
			} else if uses[n.text] > 1 {
				stuck = n.text
			}
		}
		if !grown {
			return fmt.Errorf("two inputs are named %q", stuck)
		}
	}
}
