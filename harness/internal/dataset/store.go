package dataset

import (
	"context"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/entrobench/entrobench/configs"
)

// maxUnsized bounds a file whose size a dataset does not state.
const maxUnsized = 16 << 30

// A Store is the cache of corpora.
type Store struct {
	Dir string
	// Mirror, if set, is the only place asked: a URL, a folder or an archive.
	Mirror string
	// Progress returns a writer that is given a download as it arrives. size is -1 if unknown.
	Progress func(name string, size int64) io.WriteCloser
}

// Fetch makes sure that the cache holds these files of the corpus, with the
// right checksums, and returns their folder.
func (s *Store) Fetch(ctx context.Context, c *configs.Corpus, needed []configs.CorpusFile) (string, error) {
	// Two teams may give one name to different data.
	pins := sha256.New()
	for _, f := range c.Files {
		_, want := checksum(f)
		pins.Write([]byte(f.Name + "\x00" + want))
	}
	dir, err := filepath.Abs(filepath.Join(s.Dir, "corpora", fmt.Sprintf("%s-%.4x", c.Name, pins.Sum(nil))))
	if err == nil && len(missing(ctx, dir, needed)) > 0 {
		err = s.fill(ctx, c, dir, needed)
	}
	if err != nil {
		return "", fmt.Errorf("fetching %s: %w", c.Name, err)
	}
	return dir, nil
}

func (s *Store) fill(ctx context.Context, c *configs.Corpus, dir string, needed []configs.CorpusFile) (err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return fmt.Errorf("%w; choose another folder with --cache", err)
	}
	lock := flock.New(dir + ".lock")
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Close()) }()

	// The lock's holder owns the partial files, so a killed run's are reused.
	u := &unpacker{ctx: ctx, dir: dir, needed: needed, wanted: missing(ctx, dir, c.Files), limit: 1 << 30}
	for _, f := range c.Files {
		u.limit += 2 * sizeLimit(f)
	}
	if len(u.lacking()) == 0 {
		return nil // another run fetched them while we waited
	}
	return s.trySources(u, c)
}

// missing returns the files that the cache lacks or holds damaged.
func missing(ctx context.Context, dir string, files []configs.CorpusFile) map[string]configs.CorpusFile {
	lacking := map[string]configs.CorpusFile{}
	for _, f := range files {
		in, err := os.Open(filepath.Join(dir, f.Name))
		if err == nil {
			err = errors.Join(copyChecked(io.Discard, contextReader{ctx, in}, f), in.Close())
		}
		if err != nil {
			lacking[f.Name] = f
		}
	}
	return lacking
}

// errMismatch says that a file was read whole and is not the pinned one.
var errMismatch = errors.New("checksum mismatch")

func copyChecked(to io.Writer, from io.Reader, f configs.CorpusFile) error {
	sum, want := checksum(f)
	n, err := io.Copy(io.MultiWriter(to, sum), io.LimitReader(from, sizeLimit(f)+1))
	switch got := hex.EncodeToString(sum.Sum(nil)); {
	case err != nil:
		return err
	case n > sizeLimit(f):
		return fmt.Errorf("%w: it is larger than the limit of %d bytes", errMismatch, sizeLimit(f))
	case got != want:
		return fmt.Errorf("%w: got %s, want %s", errMismatch, got, want)
	}
	return nil
}

func sizeLimit(f configs.CorpusFile) int64 {
	if f.Size == 0 {
		return maxUnsized
	}
	return int64(f.Size)
}

// checksum returns the strongest that f has.
func checksum(f configs.CorpusFile) (hash.Hash, string) {
	switch {
	case f.SHA256 != "":
		return sha256.New(), f.SHA256
	case f.SHA1 != "":
		return sha1.New(), f.SHA1
	}
	return md5.New(), f.MD5
}
