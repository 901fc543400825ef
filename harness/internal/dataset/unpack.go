package dataset

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"github.com/entrobench/entrobench/configs"
)

// An unpacker copies pinned files into the cache. Names in an archive only
// select: what is written is named by the corpus, so nothing lands outside.
type unpacker struct {
	ctx    context.Context
	dir    string
	needed []configs.CorpusFile          // what the command cannot do without
	wanted map[string]configs.CorpusFile // all that the cache still lacks
	wrong  map[string]error              // the mismatches in the present source
	limit  int64                         // on a download, and on what an archive inflates to
}

// archiveSuffixes tell which names to look at. How to read a file is told by its content.
var archiveSuffixes = []string{".tar.gz", ".tgz", ".tar", ".zip"}

func cutArchiveSuffix(name string) (stem string, found bool) {
	for _, suffix := range archiveSuffixes {
		end := len(name) - len(suffix)
		if end >= 0 && strings.EqualFold(name[end:], suffix) {
			return name[:end], true
		}
	}
	return name, false
}

// lacking returns the names of the needed files that are not in the cache yet.
func (u *unpacker) lacking() (names []string) {
	for _, f := range u.needed {
		if _, wanted := u.wanted[f.Name]; wanted {
			names = append(names, f.Name)
		}
	}
	return names
}

// read takes the corpus from a file or a folder, and fails unless that leaves
// no needed file lacking. name is what a file is called at its source, and
// stems name the archives to look for in a folder.
func (u *unpacker) read(path, name string, stems ...string) error {
	u.wrong = map[string]error{}
	info, err := os.Stat(path)
	if err != nil {
		return errors.Unwrap(err) // the caller names the source
	}
	if info.IsDir() {
		err = u.folder(path, stems)
	} else {
		err = u.file(path, name)
	}
	lacking := u.lacking()
	if err != nil || len(lacking) == 0 {
		return err
	}
	for _, name := range lacking {
		if err := u.wrong[name]; err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return fmt.Errorf("it lacks %s", strings.Join(lacking, ", "))
}

// folder looks at any depth for the corpus's files, and for archives with one of these stems.
func (u *unpacker) folder(root string, stems []string) error {
	return filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if len(u.wanted) == 0 {
			return filepath.SkipAll
		}
		if errors.Is(err, fs.ErrPermission) && entry != nil {
			return filepath.SkipDir // such as lost+found on a shared disk
		}
		if err != nil || entry.IsDir() {
			return err
		}
		name := entry.Name()
		_, wanted := u.wanted[name]
		stem, isArchive := cutArchiveSuffix(name)
		if !wanted && (!isArchive || !slices.Contains(stems, stem)) {
			return nil
		}
		if err := u.file(path, name); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	})
}

// file reads one pinned file or archive.
func (u *unpacker) file(path, name string) (err error) {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	// The checksum comes first, since a pinned file may itself be an archive.
	if _, pinned := u.wanted[name]; pinned {
		return u.take(name, f)
	}
	detected, err := mimetype.DetectFile(path)
	if err != nil {
		return err
	}
	// A zip file can be detected as one of the formats that build on it, such as jar.
	for kind := detected; kind != nil; kind = kind.Parent() {
		switch {
		case kind.Is("application/zip"):
			return u.zip(f)
		case kind.Is("application/x-tar"):
			return u.tar(f)
		case kind.Is("application/gzip"):
			return u.gzippedTar(f)
		}
	}
	return fmt.Errorf("it is neither a file of the dataset nor a zip, tar or tar.gz archive, but %s", detected)
}

func (u *unpacker) gzippedTar(r io.Reader) error {
	inflated, err := gzip.NewReader(r)
	if err != nil {
		return err
	}
	return u.tar(inflated)
}

func (u *unpacker) tar(r io.Reader) error {
	archive := tar.NewReader(&boundedReader{contextReader{u.ctx, r}, u.limit, 0})
	for len(u.wanted) > 0 {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil && header.Typeflag == tar.TypeReg {
			err = u.take(header.Name, archive)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (u *unpacker) zip(f *os.File) error {
	info, err := f.Stat()
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(f, info.Size())
	if err != nil {
		return err
	}
	inflated := &boundedReader{limit: u.limit}
	for _, entry := range archive.File {
		if _, wanted := u.wanted[baseName(entry.Name)]; !wanted || !entry.Mode().IsRegular() {
			continue
		}
		in, err := entry.Open()
		if err == nil {
			inflated.Reader = in
			err = errors.Join(u.take(entry.Name, inflated), in.Close())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func baseName(name string) string { return path.Base(strings.ReplaceAll(name, `\`, "/")) }

// take stores a file if it is wanted and has the right checksum.
func (u *unpacker) take(name string, in io.Reader) error {
	pinned, wanted := u.wanted[baseName(name)]
	if !wanted {
		return nil
	}
	out, err := os.Create(u.dir + ".partial")
	if err != nil {
		return err
	}
	if err := errors.Join(copyChecked(out, contextReader{u.ctx, in}, pinned), out.Close()); err != nil {
		if errors.Is(err, errMismatch) { // another of this name may follow
			u.wrong[pinned.Name], err = err, nil
		}
		return errors.Join(err, os.Remove(out.Name()))
	}
	delete(u.wanted, pinned.Name)
	return os.Rename(out.Name(), filepath.Join(u.dir, pinned.Name))
}

type boundedReader struct {
	io.Reader
	limit, read int64
}

func (r *boundedReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.read += int64(n)
	if r.read > r.limit {
		return 0, overLimit(r.limit)
	}
	return n, err
}

var errOverLimit = errors.New("over the limit")

func overLimit(limit int64) error {
	return fmt.Errorf("%w of %d bytes, which is twice the dataset and 1 GiB", errOverLimit, limit)
}
