package harness

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/internal/dataset"
)

const (
	// Shorter pieces than historyPiece lose too much history, and longer ones leave too few to draw.
	historyPiece = 256 << 10
	// Records lose none, so their pieces are short.
	recordsPiece = 32 << 10
	// fewestPieces give an interval, and fewestBlocks a figure at all.
	fewestPieces, fewestBlocks = 16, 4
)

// subsets shares the suite's subset equally among the datasets. One that is smaller than its share stays as it is.
func (s *session) subsets(ctx context.Context, files []*dataset.File) (all []*dataset.File, _ error) {
	groups := byDataset(files)
	smallestFirst := slices.SortedStableFunc(slices.Values(groups), func(a, b []*dataset.File) int {
		return cmp.Compare(dataset.TotalBytes(a), dataset.TotalBytes(b))
	})
	left, shares := int64(s.suite.Subset), map[string]int64{}
	for i, group := range smallestFirst {
		share := min(dataset.TotalBytes(group), left/int64(len(groups)-i))
		shares[group[0].Dataset] = share
		left -= share
	}
	for _, group := range groups {
		name := group[0].Dataset
		if shares[name] == dataset.TotalBytes(group) {
			s.Progress.Note(fmt.Sprintf("%s fits in the subset, so all of it is measured", name))
			all = append(all, group...)
			continue
		}
		if largest := s.largestBlock(); shares[name] < max(fewestBlocks*largest, configs.MinSubset/2) {
			const text = "the subset leaves only %s for %s; it needs %d blocks, and at least 32 KB"
			return nil, fmt.Errorf(text, humanize.Bytes(uint64(shares[name])), name, fewestBlocks)
		}
		s.Progress.Status("sampling " + name)
		sampling := s.sampling(shares[name], historyPiece)
		sampling.Bytes -= sampling.Piece * 3 / 2 // so that chance does not take it over
		subset, err := s.data.Subset(ctx, group, subsetName(group), sampling)
		if err != nil {
			return nil, err
		}
		all = append(all, subset)
	}
	return all, nil
}

func subsetName(files []*dataset.File) string {
	if len(files) == 1 {
		return files[0].Name + " (subset)"
	}
	return files[0].Dataset + " (subset)"
}

// largestBlock is 0 if the suite has no blocks.
func (s *session) largestBlock() int64 {
	return int64(slices.Max(append([]configs.Size{0}, s.suite.Block...)))
}

// sampling draws pieces of whole records, or of the given size where files are coded whole.
func (s *session) sampling(bytes, piece int64) dataset.Sampling {
	lines := s.suite.Records == configs.Lines
	if lines || len(s.suite.Block) > 0 && !slices.Contains(s.suite.Block, 0) {
		piece = recordsPiece
	}
	const widestNumber = 8 // a piece must not start within one, for the filters
	piece = min(piece, bytes/fewestPieces/widestNumber*widestNumber)
	if block := s.largestBlock(); block > 0 {
		piece = (piece + block - 1) / block * block
		// A piece should end where a block of each size does.
		endsUnevenly := func(b configs.Size) bool { return b > 0 && piece%int64(b) != 0 }
		for slices.ContainsFunc(s.suite.Block, endsUnevenly) && piece+block <= min(bytes/fewestPieces, 8*historyPiece) {
			piece += block
		}
	}
	return dataset.Sampling{Bytes: bytes, Piece: piece, Lines: lines}
}
