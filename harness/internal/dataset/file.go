// Package dataset turns DATA arguments into files on disk: users' own, standard
// input, corpora from the cache, and generated samples.
package dataset

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"regexp"
	"strings"
	"sync"

	"github.com/entrobench/entrobench/harness/internal/generate"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/symbols"
)

// A File is one input. Its checksum and symbol count are set by Scan.
type File struct {
	results.File
	Path string
	// InFolder says that the file was found in a folder, and not named by itself.
	InFolder bool
	// Layout is how to read numbers. Scan sets its precision.
	Layout symbols.Layout

	// Pieces is set if the file is made of parts of others, which are coded each on its own.
	Pieces []Piece

	// cuts is shared by the file's kinds of symbol.
	cuts *cutsCache
	// generated is what is known of the file, for every kind of symbol.
	generated *generate.Truth
	info      os.FileInfo
	// origin is where the file was found. It differs from Path if that is a copy.
	origin string
	// linked says that the way to the file leads through a link to a folder.
	linked bool
	// folders holds the names above Name, which tell it from others like it.
	folders []string
	once    sync.Once
	scanErr error
}

// ErrChanged says that a file is no longer what was scanned.
var ErrChanged = errors.New("the file changed during the run")

func newFile(path, name string) (*File, error) {
	f, err := os.Open(path) // so that an unreadable file is refused before the run
	if err != nil {
		return nil, err
	}
	info, err := f.Stat()
	if err := errors.Join(err, f.Close()); err != nil {
		return nil, err
	}
	return &File{File: results.File{Name: name, Bytes: info.Size()}, Path: path, origin: path, info: info, cuts: &cutsCache{}}, nil
}

// Scan reads the file, once, for its checksum and its number of symbols. An
// error for which NoSymbols holds leaves the checksum set.
func (f *File) Scan(ctx context.Context) error {
	f.once.Do(func() {
		if symbols.Kind(f.Kind) == symbols.Number && f.Bytes > maxTable {
			f.scanErr = errors.New("the table is over the limit of 1 GiB")
			return
		}
		var countErr error
		f.SHA256, f.scanErr = digest(ctx, f.Path, func(r io.Reader) {
			start := make([]byte, magicBytes)
			n, _ := io.ReadFull(r, start) // an error comes again at the next read
			if f.Pieces == nil {
				f.Compressed = cmp.Or(f.Compressed, compression(start[:n]))
			}
			f.Symbols, countErr = f.count(io.MultiReader(bytes.NewReader(start[:n]), r))
		})
		if countErr != nil {
			f.Symbols = 0
		}
		f.scanErr = cmp.Or(f.scanErr, f.Unchanged(), countErr)
	})
	return f.scanErr
}

// ScanError returns the error of an earlier Scan.
func (f *File) ScanError() error { return f.scanErr }

// maxTable bounds a table of numbers, which is read whole.
const maxTable = 1 << 30

func (f *File) count(r io.Reader) (int64, error) {
	if symbols.Kind(f.Kind) != symbols.Number {
		return symbols.Count(r, symbols.Kind(f.Kind))
	}
	data := make([]byte, f.Bytes)
	if _, err := io.ReadFull(r, data); err != nil {
		return 0, err
	}
	table, err := f.Layout.Read(data)
	if err != nil {
		return 0, err
	}
	if table.Len() > 0 {
		f.Layout.Precision = table.Precision()
	}
	f.Reading = strings.Join(append([]string{f.Layout.Precision}, f.Layout.Columns...), ",")
	return int64(table.Len()), nil
}

// replacedBy returns a copy of other bytes, under the name and in the dataset of f.
func (f *File) replacedBy(other *File) *File {
	other.Name, other.Dataset, other.InFolder = f.Name, f.Dataset, f.InFolder
	other.Subset, other.Unpacked, other.Compressed = f.Subset, f.Unpacked, f.Compressed
	return other
}

// as returns the file with a kind of symbol.
func (f *File) as(kind string, layout symbols.Layout) *File {
	own := &File{File: f.File, Path: f.Path, InFolder: f.InFolder, Layout: layout, Pieces: f.Pieces, cuts: f.cuts, info: f.info}
	own.Kind = kind
	own.Truth = nil
	// What is known holds only at the precision that was generated.
	if f.generated != nil && (layout.Precision == "" || symbols.Kind(kind) != symbols.Number) {
		rate := func(rates map[string]float64) *float64 {
			if r, known := rates[kind]; known {
				return &r
			}
			return nil
		}
		own.Truth = &results.Truth{
			Bits:    f.generated.Bits,
			Rate:    rate(f.generated.Rates),
			Average: rate(f.generated.Averages),
			Source:  seedArg.ReplaceAllString(f.Name, ""),
		}
	}
	return own
}

var seedArg = regexp.MustCompile(`[:,]seed=\d+$`)

// NoSymbols reports whether an error of Scan says that the symbol kind does not suit the file.
func NoSymbols(err error) bool {
	_, notText := errors.AsType[*symbols.TextError](err)
	return notText || errors.Is(err, symbols.ErrUnspaced)
}

// Unchanged returns ErrChanged if the file's size, time or identity has changed.
func (f *File) Unchanged() error {
	if !Same(f.Path, f.info) {
		return ErrChanged
	}
	return nil
}

// Same reports whether path is still the file that info described.
func Same(path string, info os.FileInfo) bool {
	now, err := os.Stat(path)
	return err == nil && os.SameFile(now, info) && now.Size() == info.Size() && now.ModTime().Equal(info.ModTime())
}

// SHA256 returns a file's checksum in hexadecimal.
func SHA256(ctx context.Context, path string) (string, error) {
	return digest(ctx, path, func(io.Reader) {})
}

// digest lets also read the file on the way.
func digest(ctx context.Context, path string, also func(io.Reader)) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	sum := sha256.New()
	r := io.TeeReader(contextReader{ctx, f}, sum)
	also(r)
	_, err = io.Copy(io.Discard, r)
	return hex.EncodeToString(sum.Sum(nil)), errors.Join(err, f.Close())
}

// A contextReader lets Ctrl-C end a long copy.
type contextReader struct {
	ctx context.Context
	io.Reader
}

func (r contextReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}
