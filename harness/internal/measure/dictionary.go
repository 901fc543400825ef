package measure

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// Train has a plugin make a dictionary from the records of a file, and returns its path.
func (b *Bench) Train(ctx context.Context, p *resolve.Plugin, records *dataset.File) (string, *results.Dictionary, error) {
	cuts, err := records.Cuts(ctx, p.Workload, b.Scratch)
	if err != nil {
		return "", nil, err
	}
	size := p.Training.Size
	if !p.Training.Given {
		const leastDataPerByte = 10 // as zstd advises
		size = max(resolve.MinDictionary, min(size, records.Bytes/leastDataPerByte))
	}
	proc, err := b.open(ctx, p)
	if err != nil {
		return "", nil, err
	}
	defer proc.Close()
	path := b.scratchFile()
	req := &wire.TrainRequest{Input: []byte(records.Path), Cuts: []byte(cuts.Path), Size: size, Output: []byte(path)}
	if _, err := process.Call(ctx, proc, b.CallTimeout(records.Bytes), wire.PluginClient.Train, req); err != nil {
		return "", nil, fmt.Errorf("training: %w", err)
	}
	info, err := os.Stat(path)
	if err != nil || info.Size() == 0 {
		return "", nil, errors.New("training gave no dictionary")
	}
	sum, err := dataset.SHA256(ctx, path)
	return path, &results.Dictionary{Bytes: info.Size(), SHA256: sum, TrainedOn: cuts.Count}, err
}

// complete adds to verified sizes what takes another encoding: the estimate for a sample, and the size without a dictionary.
func (b *Bench) complete(ctx context.Context, p *resolve.Plugin, tasks []*task) error {
	for _, t := range tasks {
		if t.File.Subset == nil {
			continue
		}
		sizes, err := t.pieceSizes()
		if err != nil {
			return err
		}
		if err := b.estimateSize(ctx, p, t, sizes, false); err != nil {
			return err
		}
	}
	if p.Dictionary == nil {
		return nil
	}
	unprimed := make([]*task, len(tasks))
	for i, t := range tasks {
		unprimed[i] = t.again(t.cuts)
		defer unprimed[i].close()
	}
	if _, err := b.pass(ctx, p.WithDictionary("", nil), unprimed, results.Encode, false); err != nil {
		return fmt.Errorf("without its dictionary: %w", err)
	}
	for i, t := range tasks {
		correction := float64(max(t.EncodedBytes, 1)) / float64(max(t.streamBytes, 1)) // it is 1 but for a subset
		t.UnprimedBytes = int64(correction * float64(unprimed[i].streamBytes))
	}
	return nil
}

// again returns a task for the same file, whose results are its own.
func (t *task) again(cuts *dataset.Cuts) *task {
	return &task{Cell: new(*t.Cell), file: t.file, cuts: cuts}
}
