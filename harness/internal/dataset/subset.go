package dataset

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"math/bits"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/entrobench/entrobench/results"
)

// A Sampling says how to draw a subset.
type Sampling struct {
	// Bytes is the size of the subset, give or take a piece. Piece is the most that it takes from one place.
	Bytes, Piece int64
	// Lines moves the ends of each piece to those of lines.
	Lines bool
	// Always cuts the files into pieces even if all of them fit.
	Always bool
}

// A stretch is a piece where it lies now: at a place in a file, which may be a subset itself.
type stretch struct {
	Piece
	file *File
	at   int64
}

// A row is count stretches of one size that follow one another, from the first.
type row struct {
	first stretch
	count int64
	// whole is what they were cut from.
	whole *stretch
}

// chance is the same for the same seed and name, on every machine.
func (r *Resolver) chance(name string) *rand.Rand {
	sum := fnv.New64a()
	_, _ = io.WriteString(sum, name) // a hash never fails
	return rand.New(rand.NewPCG(uint64(r.Suite.Seed), sum.Sum64()))
}

// TotalBytes adds up the sizes of files.
func TotalBytes(files []*File) (total int64) {
	for _, f := range files {
		total += f.Bytes
	}
	return total
}

// Subset returns one file that stands for all of these, and reads nothing else of them.
//
// It cuts them into pieces, puts like ones together, and draws one by chance from each equal share of that list.
// So every byte is as likely to be drawn as any other, and each kind of file has its share of the subset.
func (r *Resolver) Subset(ctx context.Context, files []*File, name string, s Sampling) (*File, error) {
	about := results.Subset{Whole: TotalBytes(files) <= s.Bytes}
	stretches := stretchesOf(files)
	if !about.Whole || s.Always {
		var err error
		if stretches, err = r.draw(stretches, TotalBytes(files), s); err != nil {
			return nil, err
		}
	}
	subset, err := r.join(ctx, name, stretches)
	if err != nil {
		return nil, err
	}
	for _, f := range files {
		own := cmp.Or(f.Subset, &results.Subset{Files: 1, Largest: f.pieces()[0].Of, Whole: true})
		about.Bytes += f.StandsFor()
		about.Files += own.Files
		subset.Unpacked = cmp.Or(subset.Unpacked, f.Unpacked)
		about.Largest = max(about.Largest, own.Largest)
		about.Margin, about.Rate = own.Margin, own.Rate
		about.Whole = about.Whole && own.Whole
	}
	about.Pieces = len(stretches)
	for _, s := range stretches {
		about.Longest = max(about.Longest, s.Bytes)
	}
	subset.Subset, subset.Dataset = &about, files[0].Dataset
	subset.Compressed, err = compressedAmong(stretches)
	return subset, err
}

// Discard frees the room of a subset before the command ends.
func (f *File) Discard() { _ = os.Remove(f.Path) } // the whole folder goes at the end

// stretchesOf puts like ones together: by their rates where those are known, and otherwise by their files' endings.
func stretchesOf(files []*File) (all []stretch) {
	byKind := func(a, b *File) int {
		return cmp.Or(strings.Compare(path.Ext(a.Name), path.Ext(b.Name)), strings.Compare(a.Name, b.Name))
	}
	for _, f := range slices.SortedFunc(slices.Values(files), byKind) {
		var at int64
		for _, p := range f.pieces() {
			if p.Bytes > 0 {
				all = append(all, stretch{p, f, at})
			}
			at += p.Bytes
		}
	}
	slices.SortStableFunc(all, func(a, b stretch) int { return cmp.Compare(a.Rate, b.Rate) })
	return all
}

func (s stretch) part(start, bytes int64) stretch {
	return stretch{Piece{Bytes: bytes, Offset: s.Offset + start, Of: s.Of, Rate: s.Rate}, s.file, s.at + start}
}

// rowsOf cuts the stretches into pieces, with the longest first.
func rowsOf(stretches []stretch, piece int64) (rows []row) {
	for i, s := range stretches {
		full, rest := s.Bytes/piece, s.Bytes%piece
		if full > 0 {
			rows = append(rows, row{s.part(0, piece), full, &stretches[i]})
		}
		if rest > 0 {
			rows = append(rows, row{s.part(full*piece, rest), 1, &stretches[i]})
		}
	}
	// The class 0 has the full pieces, and each later one those of half the size.
	class := func(r row) int { return bits.Len64(uint64((piece - 1) / r.first.Bytes)) }
	slices.SortStableFunc(rows, func(a, b row) int { return class(a) - class(b) })
	return rows
}

func (r *Resolver) draw(stretches []stretch, total int64, s Sampling) (drawn []stretch, _ error) {
	chance := r.chance("subset")
	// A share is this many pieces of the list.
	share := max(1, float64(total)/float64(s.Bytes))
	shares, passed := 0.0, int64(0)
	next := int64(chance.Float64() * share)
	for _, row := range rowsOf(stretches, s.Piece) {
		for next < passed+row.count {
			piece := row.first.part((next-passed)*row.first.Bytes, row.first.Bytes)
			if s.Lines {
				var err error
				if piece, err = piece.inLines(*row.whole); err != nil {
					return nil, fmt.Errorf("%s: %w", row.first.file.Name, err)
				}
			}
			if piece.Bytes > 0 {
				drawn = append(drawn, piece)
			}
			shares++
			next = max(next+1, int64((shares+chance.Float64())*share))
		}
		passed += row.count
	}
	if len(drawn) == 0 && s.Lines {
		s.Lines = false // no piece held the start of a line
		return r.draw(stretches, total, s)
	}
	return drawn, nil
}

// longestLine is the length past which a line is cut, as a file is.
const longestLine = 256 << 10

// inLines returns the lines that start within the stretch, which is a part of whole. It has no bytes if there are none.
func (s stretch) inLines(whole stretch) (stretch, error) {
	in, err := os.Open(s.file.Path)
	if err != nil {
		return s, err
	}
	defer func() { _ = in.Close() }() // it was only read
	// lineFrom finds the first start of a line, or the end of whole, from a place on.
	lineFrom := func(at int64) (int64, error) {
		if at == whole.at {
			return at, nil
		}
		length, err := skipLine(bufio.NewReader(io.NewSectionReader(in, at-1, min(longestLine, whole.at+whole.Bytes-at+1))))
		if length == longestLine {
			return at, err
		}
		return at - 1 + length, err
	}
	start, errStart := lineFrom(s.at)
	end, errEnd := lineFrom(s.at + s.Bytes)
	return s.part(start-s.at, end-start), errors.Join(errStart, errEnd)
}

// join writes the stretches end to end, as the pieces of a new file.
func (r *Resolver) join(ctx context.Context, name string, stretches []stretch) (*File, error) {
	joined, err := r.create(ctx, name, func(out io.Writer) error {
		w := bufio.NewWriterSize(out, 64<<10)
		for rest := stretches; len(rest) > 0; {
			ofOneFile := 1
			for ofOneFile < len(rest) && rest[ofOneFile].file == rest[0].file {
				ofOneFile++
			}
			if err := copyStretches(ctx, w, rest[:ofOneFile]); err != nil {
				return fmt.Errorf("%s: %w", rest[0].file.Name, err)
			}
			rest = rest[ofOneFile:]
		}
		return w.Flush()
	})
	if err != nil {
		return nil, err
	}
	joined.Pieces = make([]Piece, len(stretches))
	for i, s := range stretches {
		joined.Pieces[i] = s.Piece
	}
	return joined, nil
}

// copyStretches takes those of one file. That may have grown since it was listed, as a log does.
func copyStretches(ctx context.Context, w *bufio.Writer, stretches []stretch) error {
	in, err := os.Open(stretches[0].file.Path)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }() // it was only read
	// The writer hides its ReadFrom, which would bypass its buffer for each short stretch.
	buffer, plain := make([]byte, min(stretches[0].Bytes+4<<10, 256<<10)), struct{ io.Writer }{w}
	for _, s := range stretches {
		copied, err := io.CopyBuffer(plain, contextReader{ctx, io.NewSectionReader(in, s.at, s.Bytes)}, buffer)
		if err != nil {
			return err
		}
		if copied < s.Bytes {
			return ErrChanged
		}
	}
	return nil
}

// compressedAmong names the first few files of a subset that are compressed already.
func compressedAmong(stretches []stretch) (string, error) {
	const mostNamed, mostTried = 3, 2000
	var named []string
	seen := map[*File]bool{}
	for _, s := range stretches {
		if s.file.Subset != nil {
			return s.file.Compressed, nil
		}
		if seen[s.file] || len(seen) == mostTried {
			continue
		}
		seen[s.file] = true
		format, err := s.file.compression()
		if err != nil {
			return "", err
		}
		if format != "" {
			named = append(named, fmt.Sprintf("%s (%s)", s.file.Name, format))
		}
	}
	if len(named) > mostNamed {
		named = append(named[:mostNamed], "and more")
	}
	return strings.Join(named, ", "), nil
}
