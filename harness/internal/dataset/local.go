package dataset

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// local returns the files at an absolute path.
func (r *Resolver) local(ctx context.Context, path string, info os.FileInfo) ([]*File, error) {
	if info.IsDir() {
		return r.folder(ctx, path)
	}
	if r.excludes(path, path) {
		return nil, nil
	}
	f, err := r.localFile(ctx, path, textName(filepath.Base(path)), info, isVirtual(path))
	if err != nil {
		return nil, err
	}
	f.Dataset = looseFiles
	f.folders = splitPath(filepath.Dir(path))
	return []*File{f}, nil
}

// localFile returns the file itself if each plugin can open it and find the same
// bytes. Otherwise, as for a pipe or a file of /proc, it returns a copy.
func (r *Resolver) localFile(ctx context.Context, path, name string, info os.FileInfo, virtual bool) (*File, error) {
	if info.Mode().IsRegular() && !virtual && endsAt(path, info.Size()) {
		return newFile(path, name)
	}
	f, err := r.create(ctx, name, func(w io.Writer) error {
		in, err := os.Open(path)
		if err != nil {
			return err
		}
		_, err = io.Copy(w, in)
		return errors.Join(err, in.Close())
	})
	if err != nil {
		return nil, err
	}
	f.origin = path
	return f, nil
}

// virtualFolders hold files that the kernel makes up on each read, or that differ from process to process.
var virtualFolders = []string{"/proc/", "/sys/", "/dev/fd/"}

// isVirtualFolder takes a path without links.
func isVirtualFolder(dir string) bool {
	return slices.ContainsFunc(virtualFolders, func(folder string) bool { return strings.HasPrefix(dir+"/", folder) })
}

// isVirtual follows links one at a time, since /dev/fd/3 may end at an ordinary
// file and still mean another one in a plugin's process.
func isVirtual(path string) bool {
	const maxLinks = 40 // as in Linux
	for range maxLinks {
		dir := realPath(filepath.Dir(path))
		if isVirtualFolder(dir) {
			return true
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		path = target
		if !filepath.IsAbs(target) {
			path = filepath.Join(dir, target)
		}
	}
	return false
}

// endsAt reports whether a file has the size that it states. Those of a virtual
// file system seldom do, wherever it is mounted.
func endsAt(path string, size int64) bool {
	// They state 0 or a page. To read the end of every file would cost a large folder a seek for each.
	if size != 0 && size != int64(os.Getpagesize()) {
		return true
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }() // it was only read
	start := max(size-1, 0)
	n, _ := f.ReadAt(make([]byte, 2), start)
	return start+int64(n) == size
}

// realPath returns path without links, or as it is if they cannot be followed.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
