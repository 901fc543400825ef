package dataset

import (
	"context"
	"errors"
	"fmt"

	"github.com/entrobench/entrobench/results"
)

const (
	// mostTraining is about a hundred times a large dictionary, which is what trainers ask for.
	mostTraining = 12 << 20
	// A record of over largestTraining bytes would be too much of the training, and hardly gains from a dictionary.
	largestTraining = 128 << 10
	// fewestTraining is the number of records below which libzstd refuses to train.
	fewestTraining = 7
)

// ErrFewRecords says that the data cannot be divided.
var ErrFewRecords = errors.New("dict=train has too few records to hold some out for training; " +
	"it needs many lines (--records lines), blocks (--block) or files, of up to 128 KiB each")

// HoldOut takes records out of the files of one dataset, by chance, to train dictionaries on.
// They are half of all, or about mostTraining bytes. With whole files as the workload, each file is a record.
func (r *Resolver) HoldOut(ctx context.Context, files []*File, w results.Workload) (measured []*File, training *File, _ error) {
	share := min(0.5, mostTraining/float64(max(1, TotalBytes(files))))
	var heldOut []stretch
	for _, f := range files {
		kept, taken, err := r.divide(ctx, f, w, share)
		if err != nil {
			return nil, nil, err
		}
		heldOut = append(heldOut, taken...)
		switch {
		case len(taken) == 0:
			measured = append(measured, f)
		case len(kept) > 0:
			rest, err := r.keepOnly(ctx, f, kept)
			if err != nil {
				return nil, nil, err
			}
			measured = append(measured, rest)
		}
	}
	if len(heldOut) < fewestTraining || TotalBytes(measured) == 0 {
		return nil, nil, fmt.Errorf("%s: %w", files[0].Dataset, ErrFewRecords)
	}
	// libzstd learns from the first three quarters only, so those must be like the rest.
	r.chance("order").Shuffle(len(heldOut), func(i, j int) { heldOut[i], heldOut[j] = heldOut[j], heldOut[i] })
	training, err := r.join(ctx, "training records", heldOut)
	return measured, training, err
}

// A keptRun is records that follow one another in a piece.
type keptRun struct {
	stretch
	piece int
}

// divide returns the runs of records that stay in a file, and each record that is taken.
func (r *Resolver) divide(ctx context.Context, f *File, w results.Workload, share float64) (kept []keptRun, taken []stretch, _ error) {
	chance, pieces := r.chance(f.Name), f.pieces()
	var at int64
	err := f.eachRecord(ctx, w, func(piece int, length int64) {
		record := stretch{Piece{Bytes: length, Offset: pieces[piece].Offset, Of: pieces[piece].Of}, f, at}
		last := len(kept) - 1
		if length > largestTraining && f.Subset != nil {
			// A subset stands for all the data, so such a record must shrink as the others do.
			record.Bytes = int64(float64(length) * (1 - share))
		}
		switch {
		case length <= largestTraining && chance.Float64() < share:
			taken = append(taken, record)
		case last >= 0 && kept[last].piece == piece && kept[last].at+kept[last].Bytes == at:
			kept[last].Bytes += record.Bytes
		default:
			kept = append(kept, keptRun{record, piece})
		}
		at += length
	})
	return kept, taken, err
}

// keepOnly returns a copy of a file that has only those runs.
func (r *Resolver) keepOnly(ctx context.Context, f *File, kept []keptRun) (*File, error) {
	var stretches []stretch
	var pieces []Piece
	for i, run := range kept {
		stretches = append(stretches, run.stretch)
		if i > 0 && kept[i-1].piece == run.piece {
			pieces[len(pieces)-1].Bytes += run.Bytes
		} else {
			pieces = append(pieces, run.Piece)
		}
	}
	rest, err := r.join(ctx, f.Name, stretches)
	if err != nil {
		return nil, err
	}
	rest = f.replacedBy(rest)
	rest.Pieces = nil
	if f.Subset != nil {
		rest.Pieces, rest.Subset = pieces, new(*f.Subset)
		rest.Subset.Pieces, rest.Subset.Whole = len(pieces), false
	}
	return rest, nil
}
