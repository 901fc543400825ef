// Package generate makes seeded data whose entropy is known exactly.
//
// A spec gives the same bytes on every platform and in every release, so that
// results stay comparable: all sampling is in integers, and a source's
// probabilities are by definition those of its integer weights.
package generate

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/spec"
)

// A Generator is a family of sources.
type Generator struct {
	Name, Doc string
	Params    []spec.Param
	source    func(v spec.Values, r *random) (source, error)
}

// A source writes size bytes. It stops at the first failed write, since a sample
// may be far larger than the disk. w keeps that error, and the Truth is then void.
type source func(w *bufio.Writer, size int64) Truth

// Truth is what is known of a sample.
type Truth struct {
	// Bits is −log₂ P of the sample.
	Bits float64
	// Rates holds the source's entropy rate for each symbol kind that has one.
	Rates map[string]float64
	// Averages holds the mean of those over all samples, if they differ from sample to sample.
	Averages map[string]float64
}

// All lists the generators. To add one, write its file and add it here.
var All = []Generator{bernoulli, mixture, memoryless, markov, periodic, zipf, uniform, triangular, piecewise, gaussian}

// Common lists the parameters that every generator takes.
var Common = []spec.Param{
	sdk.Size("size", "1MB", 0, 1e12, "bytes to make"),
	sdk.Int("seed", 1, 0, 1<<31-1, "picks the source and the sample"),
}

// A Sample is a generator with its parameters set.
type Sample struct {
	spec.Setting
	generator Generator
}

// Parse checks a spec such as markov:order=2 and expands its sweeps.
func Parse(s spec.Spec) ([]Sample, error) {
	var names []string
	for _, g := range All {
		names = append(names, g.Name)
	}
	i := slices.Index(names, s.Name)
	if i < 0 {
		return nil, spec.Unknown("generator", s.Name, names)
	}
	settings, err := s.Bind(slices.Concat(All[i].Params, Common))
	if err != nil {
		return nil, fmt.Errorf("gen:%s: %w", s.Name, err)
	}
	samples := make([]Sample, len(settings))
	for j, setting := range settings {
		samples[j] = Sample{setting, All[i]}
		if _, err := samples[j].source(); err != nil {
			return nil, fmt.Errorf("gen:%s: %w", s.Name, err)
		}
	}
	return samples, nil
}

func (s Sample) source() (source, error) {
	return s.generator.source(s.Values, &random{state: uint64(s.Values.Int("seed"))})
}

// Write writes the sample. A smaller size gives a prefix of a larger one.
func (s Sample) Write(out io.Writer) (Truth, error) {
	write, err := s.source()
	if err != nil {
		return Truth{}, err
	}
	w := bufio.NewWriterSize(out, 64<<10) // Flush reports any error
	truth := write(w, s.Values.Size("size"))
	return truth, w.Flush()
}

// byteRates gives the rates of a source that has this entropy per byte.
func byteRates(rate float64, ascii bool) map[string]float64 {
	rates := map[string]float64{"byte": rate, "bit": rate / 8}
	if ascii {
		rates["char"] = rate
	}
	return rates
}
