package harness

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/measure"
	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/results"
)

// dictionaries holds what dict=train needs and makes.
type dictionaries struct {
	// records holds the training records of each dataset.
	records map[string]*dataset.File
	trained map[training]*trained
}

// A training is what makes one dictionary.
type training struct {
	trainer, dataset string
	block            int64
}

type trained struct {
	path  string
	about *results.Dictionary
	err   error
}

func trains(p *resolve.Plugin) bool { return p.Training != nil }

// holdOut takes the training records out of the data, so that no plugin is measured on them.
func (s *session) holdOut(ctx context.Context, files []*dataset.File) (all []*dataset.File, _ error) {
	s.dictionaries = dictionaries{map[string]*dataset.File{}, map[training]*trained{}}
	records := results.Workload{Block: s.largestBlock(), Lines: s.suite.Records == configs.Lines}
	for _, group := range byDataset(files) {
		measured, training, err := s.data.HoldOut(ctx, group, records)
		if err != nil {
			return nil, err
		}
		s.dictionaries.records[group[0].Dataset] = training
		all = append(all, measured...)
	}
	return all, nil
}

// train returns the pairs with a dictionary for each plugin that is to have a trained one. A failure costs only that plugin's cells.
func (s *session) train(ctx context.Context, pairs []plan.Pair) ([]plan.Pair, error) {
	type use struct {
		plugin  *resolve.Plugin
		dataset string
	}
	pairs, primed := slices.Clone(pairs), map[use]*resolve.Plugin{}
	for i, p := range pairs {
		if p.Plugin.Training == nil || p.Plugin.Dictionary != nil || p.Plugin.Unusable != nil {
			continue
		}
		u := use{p.Plugin, p.File.Dataset}
		if primed[u] == nil {
			d := s.dictionary(ctx, u.plugin, u.dataset)
			primed[u] = p.Plugin.WithDictionary(d.path, d.about)
			primed[u].Unusable = d.err
		}
		pairs[i].Plugin = primed[u]
	}
	return pairs, ctx.Err()
}

func (s *session) dictionary(ctx context.Context, p *resolve.Plugin, dataset string) *trained {
	key := training{p.Trainer(), dataset, p.Workload.Block}
	if s.dictionaries.trained[key] == nil {
		s.Progress.Status("training a dictionary for " + p.Name)
		d := &trained{}
		d.path, d.about, d.err = s.bench.Train(ctx, p, s.dictionaries.records[dataset])
		s.dictionaries.trained[key] = d
	}
	return s.dictionaries.trained[key]
}

// saveDictionaries writes each trained one into the folder that the options name, if they do.
func (s *session) saveDictionaries(pairs []plan.Pair) error {
	if s.SaveDictionaries == "" {
		return nil
	}
	saved := map[string]bool{}
	for _, p := range pairs {
		if p.Plugin.Training == nil || p.Plugin.Dictionary == nil || saved[p.Plugin.Dictionary.SHA256] {
			continue
		}
		saved[p.Plugin.Dictionary.SHA256] = true
		path := filepath.Join(s.SaveDictionaries, p.Plugin.Dictionary.FileName(measure.Stems{}.New(p.Plugin.Name)))
		if err := copyNew(path, string(p.Plugin.Open.Dictionary)); err != nil {
			return fmt.Errorf("--save-dict: %w", err)
		}
		s.Progress.Note(fmt.Sprintf("dictionary of %s: %s", p.Plugin.Workload.Qualify(p.Plugin.Label+" on "+p.File.Dataset), path))
	}
	return nil
}

// copyNew never writes over other content, since streams may depend on that.
func copyNew(to, from string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if present, err := os.ReadFile(to); err == nil && !bytes.Equal(present, content) {
		return fmt.Errorf("%s exists, with other content", to)
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o600) // it holds pieces of the user's data
}
