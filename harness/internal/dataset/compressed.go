package dataset

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/gabriel-vasile/mimetype"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/shirou/gopsutil/v4/disk"
	"github.com/ulikunitz/xz"
)

// magicBytes is enough of a file's start to tell the formats here.
const magicBytes = 32

// compressions names the formats of data that is compressed already, by media type.
var compressions = map[string]string{
	"application/gzip": "gzip", "application/zstd": "zstd", "application/x-xz": "xz", "application/x-bzip2": "bzip2",
	"application/zip": "zip", "application/x-7z-compressed": "7z", "application/lzip": "lzip", "application/x-rar-compressed": "rar",
	"image/png": "PNG", "image/jpeg": "JPEG", "image/gif": "GIF", "image/webp": "WebP", "video/mp4": "MP4",
}

// compression returns the format of a file that starts with these bytes, or "".
func compression(start []byte) string {
	const lz4Frame = "\x04\x22\x4D\x18" // which the library does not know
	format := compressions[mimetype.Detect(start).String()]
	switch {
	case bytes.HasPrefix(start, []byte(lz4Frame)):
		return "lz4"
	case format == "bzip2" && !bzip2Start.Match(start):
		return ""
	}
	return format
}

// bzip2Start goes on to the mark of a block or of the end, since a text can start with BZh.
var bzip2Start = regexp.MustCompile(`^BZh[1-9](1AY&SY|\x17rE8P)`)

// paddedGzip takes zeros after the last member, as from a tape, for the end. So does the tool.
type paddedGzip struct {
	*gzip.Reader
	from *bufio.Reader
}

func newPaddedGzip(from *bufio.Reader) (io.Reader, error) {
	r, err := gzip.NewReader(from)
	if err != nil {
		return nil, err
	}
	r.Multistream(false)
	return struct{ io.Reader }{paddedGzip{r, from}}, nil // without the WriteTo of one member
}

func (g paddedGzip) Read(p []byte) (int, error) {
	n, err := g.Reader.Read(p)
	if err != io.EOF { //nolint:errorlint // a wrapped EOF is a fault
		return n, err
	}
	for next := byte(0); next == 0; {
		if next, err = g.from.ReadByte(); err != nil {
			return n, err
		}
	}
	err = errors.Join(g.from.UnreadByte(), g.Reset(g.from))
	g.Multistream(false)
	return n, err
}

// unpackers is by format. Each reads streams that follow one another as one.
var unpackers = map[string]func(*bufio.Reader) (io.Reader, error){
	"gzip":  newPaddedGzip,
	"xz":    func(r *bufio.Reader) (io.Reader, error) { return xz.NewReader(r) },
	"bzip2": func(r *bufio.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil },
	"zstd": func(r *bufio.Reader) (io.Reader, error) {
		const longestWindow = 2 << 30 // that of zstd --long=31
		// With one goroutine, the decoder needs no closing.
		return zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(longestWindow))
	},
}

func (f *File) compression() (string, error) {
	in, err := os.Open(f.Path)
	if err != nil {
		return "", err
	}
	start, err := io.ReadAll(io.LimitReader(in, magicBytes))
	return compression(start), errors.Join(err, in.Close())
}

// Unpack puts a temporary copy of what is inside in the place of each file that is compressed.
// Together, the copies may take half of the room that is free.
func (r *Resolver) Unpack(ctx context.Context, files []*File) ([]*File, error) {
	usage, err := disk.UsageWithContext(ctx, r.Scratch)
	if err != nil {
		return nil, err
	}
	room, unpacked := int64(usage.Free/2), 0
	files = slices.Clone(files)
	// Under a deadline, those that get their turn should be a fair sample.
	for _, i := range r.chance("").Perm(len(files)) {
		format, err := files[i].compression()
		switch {
		case err != nil:
			return nil, err
		case unpackers[format] == nil:
			continue
		case unpacked > 0 && r.late(unpackedInPart):
			files[i] = nil
			continue
		}
		inside, err := r.unpackFile(ctx, files[i], format, room)
		if err != nil {
			return nil, err
		}
		files[i] = inside
		room -= inside.Bytes
		unpacked++
	}
	if unpacked == 0 {
		r.Note("--unpack found no file in the format gzip, zstd, xz or bzip2")
	}
	return slices.DeleteFunc(files, func(f *File) bool { return f == nil }), nil
}

const unpackedInPart = "not all of the data was unpacked"

func (r *Resolver) unpackFile(ctx context.Context, f *File, format string, room int64) (*File, error) {
	inside, err := r.create(ctx, f.Name, func(w io.Writer) error {
		in, err := os.Open(f.Path)
		if err != nil {
			return err
		}
		defer func() { _ = in.Close() }() // it was only read
		content, err := unpackers[format](bufio.NewReader(contextReader{ctx, in}))
		if err == nil {
			err = r.copyWithin(w, content, room)
		}
		if err != nil {
			return fmt.Errorf("unpacking it as %s: %w; --exclude leaves a file out", format, err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	inside = f.replacedBy(inside)
	inside.Unpacked = format
	return inside, nil
}

func (r *Resolver) copyWithin(w io.Writer, content io.Reader, room int64) error {
	const step = 1 << 20
	for copied := int64(step); copied <= room; copied += step {
		// A stream that is cut short gives another error than EOF.
		if _, err := io.CopyN(w, content, step); err == io.EOF { //nolint:errorlint // a wrapped EOF is a fault
			return nil
		} else if err != nil || r.late(unpackedInPart) {
			return err
		}
	}
	return fmt.Errorf("it is over the %s that are left of half the free room in TMPDIR", humanize.Bytes(uint64(room)))
}
