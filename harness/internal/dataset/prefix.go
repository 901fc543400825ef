package dataset

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/entrobench/entrobench/sdk/symbols"
)

// Prefixes returns up to that many ever longer starts of a file, evenly spaced in
// their logarithm over up to three decades. The last is the file itself.
func (r *Resolver) Prefixes(ctx context.Context, whole *File, points int) (files []*File, err error) {
	const shortest = 256
	if whole.Scan(ctx) != nil || whole.Bytes <= shortest {
		return []*File{whole}, nil // its cell reports any error
	}
	in, err := os.Open(whole.Path)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, in.Close()) }()
	span := min(1024, float64(whole.Bytes)/shortest)
	var last int64
	for i := points - 1; i > 0; i-- {
		length := float64(whole.Bytes) / math.Pow(span, float64(i)/float64(points-1))
		size, err := boundary(in, int64(math.Round(length)), symbols.Kind(whole.Kind))
		if err != nil {
			return nil, err
		}
		if size <= last || size >= whole.Bytes {
			continue
		}
		f, err := r.create(ctx, fmt.Sprintf("%s[:%d]", whole.Name, size), func(w io.Writer) error {
			_, err := io.Copy(w, io.NewSectionReader(in, 0, size))
			return err
		})
		if err != nil {
			return nil, err
		}
		f.Dataset, f.Kind, f.PrefixOf, f.Layout = whole.Dataset, whole.Kind, whole.Name, whole.Layout
		files = append(files, f)
		last = size
	}
	return append(files, whole), whole.Unchanged()
}

// boundary reads only the file's byte-order mark and what follows the place.
func boundary(in io.ReaderAt, at int64, kind symbols.Kind) (int64, error) {
	start, text := at&^1, make([]byte, 2+64<<10)
	_, err := in.ReadAt(text[:2], 0)
	n, _ := in.ReadAt(text[2:], start) // it is short at the file's end
	return start - 2 + int64(symbols.Boundary(text[:2+n], int(2+at-start), kind)), err
}
