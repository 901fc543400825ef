package harness

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/gonum/floats"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/measure"
	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/harness/internal/survey"
	"github.com/entrobench/entrobench/results"
)

// The sizes of a pick's samples, at the usual budget.
const (
	leastSample, tasteBytes = 16 << 10, 1 << 20
	// The finalists' processes all hold a sample at once, so mostSample does not grow with the budget.
	mostSample = 64 << 20
	// The pool's pieces are as long as any later sample's.
	poolBytes, poolPiece = 160 << 20, 2 << 20
	// Up to 256 KiB, libzstd gives its levels other meanings.
	shortestPiece = 320 << 10
	// The reach is measured on few and long pieces.
	reachBytes = 192 << 20
	// Dictionaries may help on inputs of up to smallInput bytes, if there are at least manyInputs.
	smallInput, manyInputs = 32 << 10, 100
)

// listFiles returns all the data as one dataset.
func (p *picker) listFiles(ctx context.Context) ([]*dataset.File, error) {
	p.Progress.Status("listing the data")
	p.data.Deadline = p.within(listingShare)
	files, err := p.findFiles(ctx, true, p.Store.Path)
	if err != nil {
		return nil, err
	}
	if dataset.TotalBytes(files) == 0 {
		return nil, errors.New("the data is empty")
	}
	for _, lack := range p.data.Hurried {
		p.search.Caveats = append(p.search.Caveats, "for lack of time, "+lack+"; the answer is for the rest")
	}
	var names []string
	for _, group := range byDataset(files) {
		if len(group) == 1 {
			names = append(names, group[0].Name)
		} else {
			names = append(names, group[0].Dataset)
		}
	}
	p.name = strings.Join(names, ", ")
	for _, f := range files {
		f.Dataset = p.name
	}
	return files, p.findRecords(ctx, files)
}

// findRecords notes their size, since a coder takes its time for each. Blocks so large that a sample must cut them count as files.
func (p *picker) findRecords(ctx context.Context, files []*dataset.File) error {
	const probeBytes = 256 << 10
	switch block := p.workload.Block; {
	case block > historyPiece:
		for _, f := range files {
			f.CutInto(block)
		}
		p.search.Caveats = append(p.search.Caveats, fmt.Sprintf("each block of %s bytes is coded on its own", humanize.Comma(block)))
		p.workload.Block, p.suite.Block = 0, nil
	case block > 0:
		p.recordBytes = block
	case p.workload.Lines:
		probe, err := p.draw(ctx, files, p.sampling(probeBytes, 0))
		if err != nil {
			return err
		}
		text, err := os.ReadFile(probe.Path)
		if err != nil {
			return err
		}
		lines := int64(strings.Count(string(text), "\n"))
		if 2*lines <= int64(len(probe.Pieces)) {
			p.search.Caveats = append(p.search.Caveats, "the data has hardly any line feeds, so each file was taken for one record")
			p.workload.Lines, p.suite.Records = false, ""
			return nil
		}
		p.recordBytes = probe.Bytes / lines
	}
	return nil
}

// sized scales the size of a sample to the budget, and keeps it to one record for each shortestRecord bytes.
func (p *picker) sized(bytes int64) int64 {
	const shortestRecord = 256
	if p.recordBytes > 0 && p.recordBytes < shortestRecord {
		bytes = bytes * p.recordBytes / shortestRecord
	}
	return max(int64(min(p.scale, 1)*float64(bytes)), leastSample, fewestBlocks*p.recordBytes)
}

func (p *picker) draw(ctx context.Context, files []*dataset.File, s dataset.Sampling) (*dataset.File, error) {
	subset, err := p.data.Subset(ctx, files, p.name, s)
	if err != nil {
		return nil, err
	}
	return p.data.BySymbols([]*dataset.File{subset})[0], nil
}

// sample draws from the pool.
func (p *picker) sample(ctx context.Context, bytes int64) (*dataset.File, error) {
	return p.draw(ctx, p.pool, p.piecesFor(max(min(bytes, mostSample), leastSample, fewestBlocks*p.recordBytes)))
}

// piecesFor gives a larger sample both more pieces and longer ones.
func (p *picker) piecesFor(bytes int64) dataset.Sampling {
	const fewPieces, fewestPieces, page = 8, 3, 4 << 10
	if p.workload.InRecords() {
		return p.sampling(bytes, 0)
	}
	piece := max(bytes/fewPieces, min(shortestPiece, bytes/fewestPieces))
	if p.longPieces {
		piece = max(bytes/fewestPieces, min(tasteBytes, bytes))
	}
	// Whole pages keep the numbers in a file aligned, for the filters.
	return dataset.Sampling{Bytes: bytes, Piece: min(piece, poolPiece) / page * page}
}

// measureReach finds what a long window is worth, which the pieces of later samples are too short to show.
func (p *picker) measureReach(ctx context.Context, files []*dataset.File) error {
	const step = 8
	large := slices.DeleteFunc(slices.Clone(files), func(f *dataset.File) bool { return f.Bytes <= tasteBytes })
	if p.workload.InRecords() || len(large) == 0 {
		return nil
	}
	p.Progress.Status("looking for distant repeats")
	deadline := p.within(reachShare)
	scouts, err := p.usual(ctx, configs.FarScout)
	if err != nil || len(scouts) == 0 {
		return err
	}
	bytes := p.sized(reachBytes)
	sample, err := p.draw(ctx, large, dataset.Sampling{Bytes: bytes, Piece: bytes / 2})
	if err != nil {
		return err
	}
	defer sample.Discard()
	var pairs []plan.Pair
	for block := int64(historyPiece); block < step*sample.Subset.Longest; block *= step {
		pairs = append(pairs, plan.Pair{Plugin: scouts[0].Under(results.Workload{Block: min(block, sample.Subset.Longest), Threads: 1}), File: sample})
	}
	hurried, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	var reach survey.Reach
	for i, o := range p.tryAll(hurried, pairs, measure.Sizes) {
		if o.err != nil {
			p.search.Caveats = append(p.search.Caveats, "long windows were not tried on long stretches of the data: "+explain(o.err))
			break
		}
		reach = append(reach, survey.ReachPoint{Block: float64(pairs[i].Plugin.Workload.Block), Bytes: float64(o.StreamBytes)})
	}
	p.bench.Reach = new(reach.Diluted(float64(dataset.TotalBytes(large)) / float64(dataset.TotalBytes(files))))
	return ctx.Err()
}

// explain names the error of a trial that its deadline has ended.
func explain(err error) string {
	if errors.Is(err, context.DeadlineExceeded) {
		return "there was no time"
	}
	return err.Error()
}

// fillPool draws what all later samples come from, without any records that dictionaries are trained on.
func (p *picker) fillPool(ctx context.Context, files []*dataset.File, given []*resolve.Plugin) (err error) {
	p.Progress.Status("sampling " + p.name)
	p.pool = files
	total, wanted := dataset.TotalBytes(files), slices.ContainsFunc(given, trains)
	switch {
	case wanted || given == nil && p.hasSmallInputs(files):
		err = p.poolWithoutTraining(ctx, files)
		if errors.Is(err, dataset.ErrFewRecords) && !wanted {
			err = nil
		}
	case total > mostSample && !p.workload.InRecords():
		err = p.poolByRate(ctx, files, min(p.sized(poolBytes), total*3/4))
	}
	if err == nil {
		p.taste, err = p.sample(ctx, p.sized(tasteBytes))
	}
	return err
}

func (p *picker) hasSmallInputs(files []*dataset.File) bool {
	if p.workload.InRecords() {
		return p.workload.Block <= smallInput
	}
	var count, bytes int64
	for _, f := range files {
		if f.Bytes <= smallInput {
			count++
			bytes += f.Bytes
		}
	}
	return count >= manyInputs && bytes > dataset.TotalBytes(files)/4
}

func (p *picker) poolWithoutTraining(ctx context.Context, files []*dataset.File) error {
	sampling := p.sampling(min(p.sized(mostSample/2), max(dataset.TotalBytes(files), leastSample)), poolPiece)
	sampling.Always = true // so that the half that is measured has an interval
	all, err := p.draw(ctx, files, sampling)
	if err != nil {
		return err
	}
	pool, err := p.holdOut(ctx, []*dataset.File{all})
	if err == nil {
		p.pool = pool
	}
	return err
}

// poolByRate notes how well each piece compresses, so that even a sample of a few pieces has its share of each kind.
func (p *picker) poolByRate(ctx context.Context, files []*dataset.File, bytes int64) error {
	pool, err := p.draw(ctx, files, dataset.Sampling{Bytes: bytes, Piece: min(poolPiece, bytes/fewestPieces&^4095)})
	if err != nil {
		return err
	}
	p.pool = []*dataset.File{pool}
	scouts, err := p.usual(ctx, configs.Scout)
	if err != nil {
		return err
	}
	trial, err := p.bench.Try(ctx, plan.Pair{Plugin: scouts[0], File: pool}, measure.Sizes)
	if err != nil {
		return err
	}
	for i, size := range trial.PieceSizes {
		pool.Pieces[i].Rate = max(size, 1) / float64(pool.Pieces[i].Bytes)
	}
	pool.Subset.Rate = floats.Sum(trial.PieceSizes) / float64(pool.Bytes)
	pool.Subset.Margin = math.Log(float64(trial.Cell.HighBytes) / float64(trial.Cell.EncodedBytes))
	return nil
}
