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
	"strings"

	"github.com/entrobench/entrobench/configs"
)

// An unpacker copies pinned files into the cache. Names in an archive only
// select: what is written is named by the corpus, so nothing lands outside.
type unpacker struct {
	ctx    context.Context
	dir    string
	wanted map[string]configs.CorpusFile
	wrong  map[string]error
	limit  int64 // on a download, and on what an archive inflates to
}

var archiveKinds = []string{".tar.gz", ".tgz", ".tar", ".zip"}

func archiveKind(name string) string {
	for _, kind := range archiveKinds {
		if strings.HasSuffix(strings.ToLower(name), kind) {
			return kind
		}
	}
	return ""
}

// local reads a file, or a folder that holds the corpus's archive in any
// packing or its files at any depth.
func (u *unpacker) local(root, corpus, archive string) error {
	info, err := os.Stat(root)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return u.file(root, filepath.Base(root))
	}
	stem := archive[:len(archive)-len(archiveKind(archive))]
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
		name, kind := entry.Name(), archiveKind(entry.Name())
		if _, wanted := u.wanted[name]; wanted || kind != "" && (name == stem+kind || name == corpus+kind) {
			return u.file(path, name)
		}
		return nil
	})
}

// file reads one archive or pinned file.
func (u *unpacker) file(path, name string) (err error) {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() {
		if err = errors.Join(err, f.Close()); err != nil {
			err = fmt.Errorf("%s: %w", name, err)
		}
	}()
	if _, pinned := u.wanted[name]; pinned {
		return u.take(name, f)
	}
	switch archiveKind(name) {
	case ".zip":
		return u.zip(f)
	case ".tar":
		return u.tar(f)
	case "":
		return fmt.Errorf("neither a file of the dataset nor an archive (%s)", strings.Join(archiveKinds, " "))
	}
	inflated, err := gzip.NewReader(f)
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
	if r.read += int64(n); r.read > r.limit {
		return 0, overLimit(r.limit)
	}
	return n, err
}

func overLimit(limit int64) error {
	return fmt.Errorf("over the limit of %d bytes, which is twice the dataset and 1 GiB", limit)
}
