package sdk

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/entrobench/entrobench/sdk/dictionary"
	"github.com/entrobench/entrobench/sdk/internal/coder"
	"github.com/entrobench/entrobench/sdk/wire"
)

func prime(instance any, path string) error {
	primer, ok := instance.(Primer)
	if !ok {
		return errors.New("it has a DictionarySize, but its codec is no sdk.Primer")
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := primer.Prime(content); err != nil {
		return fmt.Errorf("dict: %w", err)
	}
	return nil
}

func (s *server) Train(_ context.Context, req *wire.TrainRequest) (*wire.Empty, error) {
	data, err := os.ReadFile(string(req.Input))
	if err != nil {
		return nil, err
	}
	records, err := coder.Blocking{Cuts: string(req.Cuts)}.Split(data, wire.Direction_ENCODE)
	if err != nil {
		return nil, err
	}
	if s.filters != nil {
		for i, record := range records {
			records[i] = bytes.Clone(s.filters.chain.Forward(record))
		}
	}
	train := dictionary.Train
	if t, ok := s.instance.(Trainer); ok {
		train = t.Train
	}
	trained, err := train(records, int(req.Size))
	if err != nil {
		return nil, err
	}
	return &wire.Empty{}, os.WriteFile(string(req.Output), trained, 0o600)
}
