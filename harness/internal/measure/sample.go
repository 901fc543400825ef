package measure

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"math"
	"os"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/harness/internal/survey"
	"github.com/entrobench/entrobench/results"
)

// estimateSize turns the sizes of a subset's pieces into an estimate for the data that it was drawn from.
// A rough one makes do without a second pass.
func (b *Bench) estimateSize(ctx context.Context, p *resolve.Plugin, t *task, sizes []float64, rough bool) (err error) {
	s := survey.Sample{
		Pieces:    t.file.Pieces,
		Sizes:     sizes,
		Of:        t.File.StandsFor(),
		Window:    p.Window,
		Rate:      t.File.Subset.Rate,
		Inherited: t.File.Subset.Margin,
	}
	if !t.File.IsSample() {
		t.EncodedBytes = int64(floats.Sum(s.Sizes))
		return nil
	}
	// Records have no history to lose.
	s.Cut = !t.InRecords() && slices.ContainsFunc(s.Pieces, func(p dataset.Piece) bool { return p.Bytes < p.Of })
	s.Decay, s.GuessFar = survey.QuickDecay, b.Reach == nil
	halve := s.Cut && !rough
	if b.Reach != nil {
		// A pick's pieces are long, so a second pass is worth its time only for a far longer window.
		const farLonger = 2
		s.Decay, halve = survey.StrongDecay, halve && t.UnseenWindow() > farLonger
	}
	if halve {
		if s.Halved, err = b.halvedSizes(ctx, p, t); err != nil {
			return err
		}
	}
	size := s.Estimate()
	if s.Cut && b.Reach != nil {
		size = size.Corrected(b.Reach.Gain(s.Pieces, p.Window))
	}
	t.EncodedBytes, t.LowBytes, t.HighBytes = int64(math.Round(size.Bytes)), int64(size.Low), int64(math.Ceil(size.High))
	if s.Cut && b.Reach == nil && s.MissesFarRepeats() {
		t.Notes = append(t.Notes, "its window is far longer than the pieces, so repeats between distant places could take it below its interval")
	}
	return nil
}

func (b *Bench) halvedSizes(ctx context.Context, p *resolve.Plugin, t *task) ([]float64, error) {
	halves, err := t.file.Halves(b.Scratch)
	if err != nil {
		return nil, err
	}
	halved := t.again(halves)
	defer halved.close()
	if _, err := b.pass(ctx, p, []*task{halved}, results.Encode, false); err != nil {
		return nil, err
	}
	return halved.pieceSizes()
}

// pieceSizes reads from the stream what each piece took. The framing counts only where the workload has records.
func (t *task) pieceSizes() ([]float64, error) {
	if t.cuts.Path == "" {
		return []float64{float64(t.streamBytes)}, nil
	}
	f, err := os.Open(t.stream)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // it was only read
	stream, sizes := bufio.NewReader(f), make([]float64, len(t.cuts.PerPiece))
	for piece, records := range t.cuts.PerPiece {
		for range records {
			length, errLength := binary.ReadUvarint(stream)
			if _, err := stream.Discard(int(length)); errors.Join(errLength, err) != nil {
				return nil, errors.New("its stream lacks a block")
			}
			sizes[piece] += float64(length)
			if t.InRecords() {
				sizes[piece] += float64(len(binary.AppendUvarint(nil, length)))
			}
		}
	}
	return sizes, nil
}
