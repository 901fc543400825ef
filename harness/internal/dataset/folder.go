package dataset

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// versionControl lists the folders that are never data.
var versionControl = []string{".git", ".hg", ".svn"}

// A walk collects the files below one DATA folder.
type walk struct {
	*Resolver
	files []*File
	// top is the last part of the DATA folder's path.
	top string
	// entered holds the real path of each folder that has been read.
	entered map[string]bool
	// links holds the linked folders that are still to be read.
	links []subfolder
}

type subfolder struct {
	path   string
	name   string // within the DATA folder
	linked bool
	// virtual is as for isVirtual, and is set when the folder is read.
	virtual bool
}

// folder returns the files below root. Linked folders are read last, so that a
// file which can also be reached without them is named by that way.
func (r *Resolver) folder(ctx context.Context, root string) ([]*File, error) {
	w := &walk{Resolver: r, top: filepath.Base(root), entered: map[string]bool{}}
	if err := w.read(ctx, subfolder{path: root}); err != nil {
		return nil, err
	}
	for i := 0; i < len(w.links); i++ { // reading one may add more
		link := w.links[i]
		// Following such a link would measure everything around the folder too.
		if holds(link.path, root) || holds(link.path, filepath.Dir(link.path)) {
			w.leaveOut(link.path, "it links back to a folder above it")
			continue
		}
		if err := w.read(ctx, link); err != nil {
			return nil, err
		}
	}
	if len(w.files) == 0 && len(r.excluded) == 0 {
		return nil, fmt.Errorf("%s holds no files", root)
	}
	folders := splitPath(root)
	for _, f := range w.files {
		f.InFolder = true
		f.folders = folders
	}
	return w.files, nil
}

func (w *walk) read(ctx context.Context, dir subfolder) error {
	resolved := realPath(dir.path)
	if w.entered[resolved] {
		w.leaveOut(dir.path, "its files are measured under another name")
		return nil
	}
	w.entered[resolved] = true
	dir.virtual = isVirtualFolder(resolved)
	entries, err := os.ReadDir(dir.path)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := ctx.Err(); err != nil {
			return err
		}
		if len(w.files) > 0 && w.late("not all of the folders were listed") {
			break
		}
		if err := w.add(ctx, dir, entry); err != nil {
			return err
		}
	}
	return nil
}

func (w *walk) add(ctx context.Context, dir subfolder, entry fs.DirEntry) error {
	at := filepath.Join(dir.path, entry.Name())
	name := path.Join(dir.name, entry.Name())
	if w.excludes(w.top+"/"+name, at) {
		return nil
	}
	info, err := os.Stat(at)
	switch {
	case err != nil && entry.Type() == fs.ModeSymlink && !errors.Is(err, fs.ErrPermission):
		w.leaveOut(at, "it is a dangling link")
	case err != nil:
		return err
	case info.IsDir() && slices.Contains(versionControl, entry.Name()):
	case entry.IsDir():
		return w.read(ctx, subfolder{path: at, name: name, linked: dir.linked})
	case info.IsDir():
		w.links = append(w.links, subfolder{path: at, name: name, linked: true})
	case !info.Mode().IsRegular():
		w.leaveOut(at, "it is a socket, a pipe or a device")
	default:
		virtual := dir.virtual || entry.Type() == fs.ModeSymlink && isVirtual(at)
		f, err := w.localFile(ctx, at, textName(name), info, virtual)
		if err != nil {
			return err
		}
		f.linked = dir.linked
		w.files = append(w.files, f)
	}
	return nil
}

func (w *walk) leaveOut(path, reason string) {
	w.Note(fmt.Sprintf("left out %s: %s", path, reason))
}

// holds reports whether inner is the folder outer or lies below it, once links are followed.
func holds(outer, inner string) bool {
	way, err := filepath.Rel(realPath(outer), realPath(inner))
	return err == nil && filepath.IsLocal(way)
}

// withoutRepeats keeps the first of the files that were found at one path. It
// keeps a file of a linked folder only if the run reaches it in no other way.
func withoutRepeats(files []*File) (kept []*File) {
	reached := map[string]bool{}
	linkedSizes := map[int64]bool{} // following a path's links is slow, and few files can be a linked one
	for _, f := range files {
		linkedSizes[f.Bytes] = linkedSizes[f.Bytes] || f.linked
	}
	for _, f := range files {
		if !f.linked && linkedSizes[f.Bytes] {
			reached[realPath(f.origin)] = true
		}
	}
	found := map[string]bool{}
	for _, f := range files {
		seen, key := found, f.origin
		if f.linked {
			seen, key = reached, realPath(f.origin)
		}
		if !seen[key] {
			seen[key] = true
			kept = append(kept, f)
		}
	}
	return kept
}
