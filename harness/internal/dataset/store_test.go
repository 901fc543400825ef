package dataset

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/entrobench/entrobench/configs"
)

const content = "the pinned bytes"

var pinned = []configs.CorpusFile{{Name: "a.txt", Size: configs.Size(len(content)), SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(content)))}}

func plainTar(name, text string) []byte {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	_ = w.WriteHeader(&tar.Header{Name: name, Size: int64(len(text))})
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return b.Bytes()
}

func tarball(name, text string) []byte {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write(plainTar(name, text))
	_ = w.Close()
	return b.Bytes()
}

func zipFile(name string) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	_ = w.AddFS(fstest.MapFS{name: {Data: []byte(content)}})
	_ = w.Close()
	return b.Bytes()
}

func send(body []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(body) }
}

type discard struct{ io.Writer }

func (discard) Close() error { return nil }

func newStore(t *testing.T) *Store {
	return &Store{Dir: t.TempDir(), Progress: func(string, int64) io.WriteCloser { return discard{io.Discard} }}
}

func serve(t *testing.T, handler http.HandlerFunc) *configs.Corpus {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return &configs.Corpus{Name: "team", URL: server.URL + "/team.tar.gz?token=secret", Files: pinned}
}

func fetch(t *testing.T, s *Store, c *configs.Corpus) (path string) {
	dir, err := s.Fetch(t.Context(), c, c.Files)
	path = filepath.Join(dir, "a.txt")
	if got, _ := os.ReadFile(path); err != nil || string(got) != content {
		t.Errorf("fetched %q, %v", got, err)
	}
	return path
}

func TestRunsAtOnceShareOneDownload(t *testing.T) {
	var downloads atomic.Int32
	c := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		downloads.Add(1)
		_, _ = w.Write(tarball("deep/a.txt", content))
	})
	s := newStore(t)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { fetch(t, s, c) })
	}
	if group.Wait(); downloads.Load() != 1 {
		t.Errorf("%d downloads", downloads.Load())
	}
	if err := os.WriteFile(fetch(t, s, c), []byte("rot"), 0o644); err != nil {
		t.Fatal(err)
	}
	fetch(t, s, c)
}

func TestBadDownloadsLeaveNothing(t *testing.T) {
	good := tarball("a.txt", content)
	for want, handler := range map[string]http.HandlerFunc{
		"checksum mismatch":     send(tarball("a.txt", strings.ToUpper(content))),
		"larger than the limit": send(tarball("a.txt", content+content)),
		"lacks a.txt":           send(tarball("b.txt", content)),
		"unexpected EOF":        send(good[:30]),
		"404 Not Found":         http.NotFound,
		"over the limit":        func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "99999999999") },
	} {
		s, c := newStore(t), serve(t, handler)
		if _, err := s.Fetch(t.Context(), c, c.Files); !strings.Contains(fmt.Sprint(err), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("got %v, want %s", err, want)
		}
		if left, _ := filepath.Glob(s.Dir + "/corpora/*/*"); len(left) > 0 {
			t.Errorf("%s left %v", want, left)
		}
	}
}

func TestArchiveCannotWriteOutsideTheCache(t *testing.T) {
	outside := t.TempDir()
	for _, name := range []string{outside + "/a.txt", strings.Repeat("../", 20) + outside + "/a.txt"} {
		fetch(t, newStore(t), serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(tarball(name, content)) }))
	}
	if written, _ := os.ReadDir(outside); len(written) > 0 {
		t.Errorf("wrote %v", written)
	}
}

func TestMirrors(t *testing.T) {
	dir := t.TempDir()
	files := fstest.MapFS{
		"tar/team.tar.gz": {Data: tarball("a.txt", content)},
		"zip/team.zip":    {Data: zipFile("x/a.txt")},
		"plain/x/a.txt":   {Data: []byte(content)},
	}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.FileServerFS(files))
	defer server.Close()
	c := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the origin was asked") })
	for _, mirror := range []string{server.URL + "/tar", dir + "/tar", dir + "/zip", dir + "/zip/team.zip", dir + "/plain"} {
		s := newStore(t)
		s.Mirror = mirror
		fetch(t, s, c)
	}
}
