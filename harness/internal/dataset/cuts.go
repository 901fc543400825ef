package dataset

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"sync"

	"github.com/entrobench/entrobench/results"
)

// A Piece is a stretch of one file within another.
type Piece struct {
	Bytes int64
	// Offset is where it starts in its own file, and Of the size of that.
	Offset, Of int64
	// Rate, if it is known, is the share to which a fast coder compresses it.
	Rate float64
}

// pieces has one for a file that is not made of others.
func (f *File) pieces() []Piece {
	if f.Pieces == nil {
		return []Piece{{Bytes: f.Bytes, Of: f.Bytes}}
	}
	return f.Pieces
}

// CutInto makes each block of the file count as a file of its own in a subset.
func (f *File) CutInto(block int64) {
	for left := f.Bytes; left > 0; left -= block {
		f.Pieces = append(f.Pieces, Piece{Bytes: min(left, block), Of: min(left, block)})
	}
}

// AsOne returns the file as one input, whatever it is made of.
func (f *File) AsOne() *File {
	one := f.as(f.Kind, f.Layout)
	one.Pieces, one.Subset, one.cuts = nil, nil, &cutsCache{}
	return one
}

// Cuts are the records of a file under a workload.
type Cuts struct {
	// Path is a file of their lengths, or "" if a block size says it all.
	Path string
	// PerPiece counts them in each piece of the file.
	PerPiece       []int64
	Count, Longest int64
}

type cutsCache struct {
	sync.Mutex
	byWorkload map[results.Workload]*Cuts
}

// Cuts finds the file's records, once for each workload. It may write a file into scratch.
func (f *File) Cuts(ctx context.Context, w results.Workload, scratch string) (_ *Cuts, err error) {
	if !w.Lines && len(f.Pieces) <= 1 {
		count := int64(1)
		if w.Block > 0 {
			count = (f.Bytes + w.Block - 1) / w.Block
		}
		return &Cuts{PerPiece: []int64{count}, Count: count, Longest: min(f.Bytes, orAll(w.Block))}, nil
	}
	w.Threads = 0
	f.cuts.Lock()
	defer f.cuts.Unlock()
	if known := f.cuts.byWorkload[w]; known != nil {
		return known, nil
	}
	cuts, err := writeCuts(scratch, len(f.pieces()), func(each func(piece int, length int64)) error { return f.eachRecord(ctx, w, each) })
	if err == nil {
		if f.cuts.byWorkload == nil {
			f.cuts.byWorkload = map[results.Workload]*Cuts{}
		}
		f.cuts.byWorkload[w] = cuts
	}
	return cuts, err
}

// orAll reads a block size of 0 as no limit.
func orAll(block int64) int64 {
	if block == 0 {
		return 1 << 62
	}
	return block
}

// Halves cuts in two each piece that has lost what came before it, and leaves the others whole.
func (f *File) Halves(scratch string) (*Cuts, error) {
	return writeCuts(scratch, len(f.Pieces), func(each func(piece int, length int64)) error {
		for i, p := range f.Pieces {
			first := int64(0)
			if p.Offset > 0 && p.Bytes > 1 {
				first = p.Bytes / 2
				each(i, first)
			}
			each(i, p.Bytes-first)
		}
		return nil
	})
}

func writeCuts(scratch string, pieces int, records func(each func(piece int, length int64)) error) (*Cuts, error) {
	out, err := os.CreateTemp(scratch, "cuts")
	if err != nil {
		return nil, err
	}
	cuts, w := &Cuts{Path: out.Name(), PerPiece: make([]int64, pieces)}, bufio.NewWriter(out)
	err = records(func(piece int, length int64) {
		cuts.PerPiece[piece]++
		cuts.Count++
		cuts.Longest = max(cuts.Longest, length)
		_, _ = w.Write(binary.AppendUvarint(w.AvailableBuffer(), uint64(length))) // Flush reports any error
	})
	return cuts, errors.Join(err, w.Flush(), out.Close())
}

// eachRecord gives the length of each record in order. None is empty, and none spans two pieces.
func (f *File) eachRecord(ctx context.Context, w results.Workload, each func(piece int, length int64)) error {
	if !w.Lines {
		for i, p := range f.pieces() {
			for left := p.Bytes; left > 0; left -= orAll(w.Block) {
				each(i, min(left, orAll(w.Block)))
			}
		}
		return nil
	}
	in, err := os.Open(f.Path)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }() // it was only read
	lines := bufio.NewReader(nil)
	for i, p := range f.pieces() {
		lines.Reset(io.LimitReader(contextReader{ctx, in}, p.Bytes))
		for left := p.Bytes; left > 0; {
			length, err := skipLine(lines)
			if err != nil {
				return err
			}
			if length == 0 {
				return ErrChanged
			}
			each(i, length)
			left -= length
		}
	}
	return nil
}

// skipLine returns the number of bytes up to and with the next line feed, or to the end.
func skipLine(r *bufio.Reader) (length int64, _ error) {
	for {
		part, err := r.ReadSlice('\n')
		length += int64(len(part))
		if errors.Is(err, io.EOF) {
			return length, nil
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return length, err
		}
	}
}
