package dataset

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/entrobench/entrobench/configs"
)

// stallLimit ends a download that has brought nothing for this long.
const stallLimit = time.Minute

// unpack finds the corpus at its address or in the mirror, and says where it looked.
func (s *Store) unpack(u *unpacker, c *configs.Corpus) (from string, err error) {
	origin, remote := parseURL(c.URL)
	archive := path.Base(filepath.ToSlash(origin.Path))
	mirror, remoteMirror := parseURL(s.Mirror)
	switch {
	case remoteMirror && archiveKind(mirror.Path) == "":
		origin, remote = mirror.JoinPath(archive), true
	case s.Mirror != "":
		origin, remote = mirror, remoteMirror
	case c.URL == "":
		return "", errors.New("it has no url, and no --mirror is set")
	}
	if !remote {
		return origin.Path, u.local(origin.Path, c.Name, archive)
	}
	// Addresses may hold secrets, and errors end up in CI logs.
	from = (&url.URL{Scheme: origin.Scheme, Host: origin.Host, Path: origin.Path}).String()
	partial := u.dir + ".download"
	defer func() { _ = os.Remove(partial) }() // it may never have been made
	if err := s.download(u.ctx, origin, partial, u.limit); err != nil {
		return "", fmt.Errorf("%s: %w; you can get %s yourself and name it, or its folder, with --mirror", from, err, archive)
	}
	return from, u.file(partial, path.Base(origin.Path))
}

// parseURL returns anything but a web address as a Path.
func parseURL(text string) (u *url.URL, remote bool) {
	u, err := url.Parse(text)
	if err == nil && (u.Scheme == "http" || u.Scheme == "https") {
		return u, true
	}
	return &url.URL{Path: strings.TrimPrefix(text, "file://")}, false
}

func (s *Store) download(ctx context.Context, from *url.URL, to string, limit int64) (err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(stallLimit, func() { cancel(fmt.Errorf("nothing arrived for %v", stallLimit)) })
	defer stall.Stop()

	req, err := http.NewRequestWithContext(ctx, http.MethodGet, from.String(), nil)
	if err != nil {
		return err
	}
	req.Header.Set("Accept-Encoding", "identity") // or Go would unzip a .tar.gz on the way
	req.Header.Set("User-Agent", "entrobench")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return errors.Unwrap(err) // the cause, without the address
	}
	defer func() { err = errors.Join(err, resp.Body.Close()) }()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", resp.Status)
	}
	if resp.ContentLength > limit {
		return overLimit(limit)
	}
	out, err := os.Create(to)
	if err != nil {
		return err
	}
	progress := s.Progress(path.Base(from.Path), resp.ContentLength)
	_, err = io.Copy(io.MultiWriter(out, progress, keepAlive{stall}), &boundedReader{resp.Body, limit, 0})
	return errors.Join(err, progress.Close(), out.Close())
}

type keepAlive struct {
	stall *time.Timer
}

func (k keepAlive) Write(p []byte) (int, error) {
	k.stall.Reset(stallLimit)
	return len(p), nil
}
