package resolve

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/filter"
	"github.com/entrobench/entrobench/sdk/spec"
	"github.com/entrobench/entrobench/sdk/wire"
)

// The arguments that any coder takes, unless it has a parameter of that name itself.
const (
	filterKey         = "filter"
	dictionaryKey     = "dict"
	dictionarySizeKey = "dict-size"
)

// The values of dict= that are no paths.
const (
	trainDictionary = "train"
	noDictionary    = "none"
)

// MinDictionary is the least size that can be trained.
const MinDictionary = 256

// A Training says how to make a plugin's dictionary.
type Training struct {
	// Size is the most bytes. Unless it is Given by the user, little data gets a smaller one.
	Size  int64
	Given bool
}

// hostParams returns the parameters that the host adds to those of an offer.
func hostParams(offer *wire.Offer) []spec.Param {
	if offer.Estimator || declares(offer, filterKey) {
		return DictionaryParams(offer)
	}
	return append(DictionaryParams(offer), spec.Param{Name: filterKey, Type: spec.Text})
}

// DictionaryParams returns those that the host adds to a coder that takes a dictionary.
func DictionaryParams(offer *wire.Offer) []spec.Param {
	if offer.DictionarySize == 0 || declares(offer, dictionaryKey) || declares(offer, dictionarySizeKey) {
		return nil
	}
	return []spec.Param{
		{Name: dictionaryKey, Type: spec.Text, Doc: "a dictionary's file, or train"},
		{Name: dictionarySizeKey, Type: spec.Size, Min: MinDictionary, Max: 1e9, Doc: "the most bytes for dict=train"},
	}
}

func declares(offer *wire.Offer, name string) bool {
	return slices.ContainsFunc(offer.Params, func(p *wire.Param) bool { return p.Name == name })
}

// bind expands a spec's sweeps over the offer's parameters and the host's.
func bind(s spec.Spec, offer *wire.Offer) ([]spec.Setting, error) {
	if s.Has(dictionaryKey) && offer.DictionarySize == 0 && !declares(offer, dictionaryKey) && !declares(offer, spec.Others) {
		return nil, errors.New("it takes no dictionary")
	}
	added := hostParams(offer)
	s.Args = slices.Clone(s.Args)
	for i, arg := range s.Args {
		if !slices.ContainsFunc(added, func(p spec.Param) bool { return p.Name == arg.Key }) {
			continue
		}
		s.Args[i].Items = slices.Clone(arg.Items)
		for j, item := range arg.Items {
			var err error
			if s.Args[i].Items[j], err = standardSpelling(arg.Key, item); err != nil {
				return nil, err
			}
		}
	}
	// Those that were not given stay out, so that they are in no plugin's values.
	added = slices.DeleteFunc(added, func(p spec.Param) bool { return !s.Has(p.Name) })
	return s.Bind(append(offer.Declared(), added...))
}

func standardSpelling(key, value string) (string, error) {
	isWord := strings.EqualFold(value, trainDictionary) || strings.EqualFold(value, noDictionary)
	switch {
	case key == filterKey:
		chain, err := filter.Parse(value)
		if err != nil {
			return "", err
		}
		return chain.String(), nil
	case key == dictionaryKey && value == "":
		return "", errors.New("dict= needs a file, train or none")
	case key == dictionaryKey && isWord:
		return strings.ToLower(value), nil
	}
	return value, nil
}

// takeHostArguments moves them from the plugin's own parameters to their fields.
func (p *Plugin) takeHostArguments(ctx context.Context, offer *wire.Offer, at site) error {
	given := spec.Values{filterKey: "", dictionaryKey: "", dictionarySizeKey: ""}
	for _, param := range hostParams(offer) {
		given[param.Name] = p.Params[param.Name]
		delete(p.Open.Params, param.Name)
	}
	if chain := given.Text(filterKey); chain != filter.None {
		p.Open.Filter = chain
	}
	if p.Open.Filter != "" && !p.exe.filters {
		return errors.New("filter= needs a plugin that is built with a newer SDK")
	}
	source, sized := given.Text(dictionaryKey), given.Text(dictionarySizeKey) != ""
	switch {
	case source == trainDictionary && sized:
		p.Training = &Training{Size: given.Size(dictionarySizeKey), Given: true}
	case source == trainDictionary:
		p.Training = &Training{Size: offer.DictionarySize}
	case sized && source != noDictionary:
		return errors.New("dict-size has no effect without dict=train")
	case source != "" && source != noDictionary:
		return p.readDictionary(ctx, at.file(source))
	}
	return nil
}

func (p *Plugin) readDictionary(ctx context.Context, path string) error {
	if err := p.pin(ctx, dictionaryKey, path); err != nil {
		return fmt.Errorf("dict: %w", err)
	}
	if p.inputs[path].Size() == 0 {
		return errors.New("dict: the file is empty")
	}
	p.Open.Dictionary = []byte(path)
	p.Dictionary = &results.Dictionary{Bytes: p.inputs[path].Size(), SHA256: p.Files[dictionaryKey]}
	return nil
}

// WithDictionary returns the plugin with the dictionary at that path, or with none if it is "".
func (p *Plugin) WithDictionary(path string, d *results.Dictionary) *Plugin {
	own := *p
	own.Open = proto.CloneOf(p.Open)
	own.Open.Dictionary, own.Dictionary = []byte(path), d
	return &own
}

// Trainer is the same for all the settings that one trained dictionary can serve. The plugin must have a Training.
func (p *Plugin) Trainer() string {
	return fmt.Sprint(p.Build.SHA256, p.Name, p.Files, p.Open.Filter, *p.Training)
}
