package dataset

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/entrobench/entrobench/configs"
)

// trySources asks each place that may hold the corpus, until the cache has what is needed.
func (s *Store) trySources(u *unpacker, c *configs.Corpus) error {
	origin, err := configs.ParseSource(c.URL)
	if err != nil {
		return err
	}
	archive := path.Base(filepath.ToSlash(origin.Path))
	stem, _ := cutArchiveSuffix(archive)
	sources, err := s.sources(c, origin, archive)
	if err != nil {
		return err
	}
	var failures []error
	for _, source := range sources {
		if source.Scheme == "" {
			err = u.read(source.Path, filepath.Base(source.Path), stem, c.Name)
		} else {
			err = s.readRemote(u, source)
		}
		if err == nil || u.ctx.Err() != nil {
			return err
		}
		failures = append(failures, fmt.Errorf("%s: %w", describe(source, err), err))
	}
	if origin.Scheme != "" {
		advice := fmt.Errorf("you can get %s yourself and name it, or its folder, with --mirror", archive)
		failures = append(failures, advice)
	}
	return errors.Join(failures...)
}

// sources lists the places to ask, in order.
func (s *Store) sources(c *configs.Corpus, origin *url.URL, archive string) ([]*url.URL, error) {
	switch {
	case s.Mirror != "":
		return mirrorSources(s.Mirror, archive)
	case c.URL == "":
		return nil, errors.New("it has no url, and no --mirror is set")
	case c.Fallback == "":
		return []*url.URL{origin}, nil
	}
	fallback, err := configs.ParseSource(c.Fallback)
	return []*url.URL{origin, fallback}, err
}

// mirrorSources tries a URL both as a folder and as an archive, unless its ending tells which it is.
func mirrorSources(text, archive string) ([]*url.URL, error) {
	mirror, err := configs.ParseSource(text)
	if err != nil {
		return nil, err
	}
	_, isArchive := cutArchiveSuffix(mirror.Path)
	switch {
	case mirror.Scheme == "" || isArchive || archive == ".":
		return []*url.URL{mirror}, nil
	case mirror.Path == "" || strings.HasSuffix(mirror.Path, "/"):
		return []*url.URL{mirror.JoinPath(archive)}, nil
	}
	return []*url.URL{mirror.JoinPath(archive), mirror}, nil
}

// describe names a source that failed. Addresses may hold secrets, and errors end up in CI logs.
func describe(source *url.URL, failure error) string {
	if source.Scheme != "" {
		return withoutSecrets(source)
	}
	if errors.Is(failure, fs.ErrNotExist) && strings.ContainsAny(source.Path, "@?") {
		return "a path that may be a URL without its scheme"
	}
	return source.Path
}

func withoutSecrets(address *url.URL) string {
	public := url.URL{Scheme: address.Scheme, Host: address.Host, Path: address.Path}
	return public.String()
}

// readRemote downloads and unpacks one source. What a broken download brought
// is kept, so that the next run can go on from there.
func (s *Store) readRemote(u *unpacker, source *url.URL) error {
	id := sha256.Sum256([]byte(withoutSecrets(source)))
	partial := fmt.Sprintf("%s.%.4x.download", u.dir, id)
	for attempt := 0; ; attempt++ {
		d := &download{from: source, to: partial, limit: u.limit, progress: s.Progress}
		if err := d.run(u.ctx); err != nil {
			return err
		}
		err := u.read(partial, path.Base(source.Path))
		if u.ctx.Err() != nil {
			return err
		}
		// The two parts of a resumed download do not fit if the archive was
		// repacked between them, so it gets one more try from the start.
		again := err != nil && d.resumed && attempt == 0
		if removeErr := os.Remove(partial); removeErr != nil || !again {
			return errors.Join(err, removeErr)
		}
	}
}
