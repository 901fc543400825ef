package show

import (
	"encoding/json"
	"slices"

	"github.com/entrobench/entrobench/results"
)

// cellFigures is a cell in JSON and CSV. A figure that does not exist is absent.
type cellFigures struct {
	Plugin        string         `json:"plugin"`
	Spec          string         `json:"spec"`
	File          string         `json:"file"`
	Dataset       string         `json:"dataset"`
	Status        results.Status `json:"status"`
	Error         string         `json:"error"`
	Kind          results.Kind   `json:"kind"`
	Bytes         int64          `json:"bytes"`
	Symbols       int64          `json:"symbols"`
	SymbolKind    string         `json:"symbol_kind"`
	Block         int64          `json:"block,omitempty"`
	Side          results.Side   `json:"side,omitempty"`
	EncodedBytes  *int64         `json:"encoded_bytes,omitempty"`
	BitsPerSymbol *float64       `json:"bits_per_symbol,omitempty"`
	TrueCost      *float64       `json:"true_bits_per_symbol,omitempty"`
	EntropyRate   *float64       `json:"entropy_rate,omitempty"`
	AverageRate   *float64       `json:"average_entropy_rate,omitempty"`
	Redundancy    *float64       `json:"redundancy,omitempty"`
	speedFigures
	EncodeSamples    int      `json:"encode_samples,omitempty"`
	DecodeSamples    int      `json:"decode_samples,omitempty"`
	EncodeCPUNanos   *float64 `json:"encode_cpu_ns,omitempty"`
	DecodeCPUNanos   *float64 `json:"decode_cpu_ns,omitempty"`
	EncodeAllocs     *float64 `json:"encode_allocs,omitempty"`
	DecodeAllocs     *float64 `json:"decode_allocs,omitempty"`
	EncodeAllocBytes *float64 `json:"encode_alloc_bytes,omitempty"`
	DecodeAllocBytes *float64 `json:"decode_alloc_bytes,omitempty"`
	EncodePeakBytes  *int64   `json:"encode_peak_memory_bytes,omitempty"`
	DecodePeakBytes  *int64   `json:"decode_peak_memory_bytes,omitempty"`
	PeakBytes        *int64   `json:"peak_memory_bytes,omitempty"`
	Warm             bool     `json:"warm,omitempty"`
	Spawns           bool     `json:"includes_process_start,omitempty"`
	Interrupted      bool     `json:"interrupted,omitempty"`

	Undersampled bool               `json:"undersampled,omitempty"`
	Seconds      float64            `json:"seconds,omitempty"`
	Values       map[string]float64 `json:"values,omitempty"`
	Notes        []string           `json:"notes,omitempty"`
	Machine      string             `json:"machine"`
	DataSHA256   string             `json:"data_sha256"`
	PluginSHA256 string             `json:"plugin_sha256"`

	Implementation string   `json:"implementation,omitempty"`
	Ratio          *float64 `json:"ratio,omitempty"`
}

type speedFigures struct {
	Encode     *float64 `json:"encode_mb_s,omitempty"`
	EncodeLow  *float64 `json:"encode_low_mb_s,omitempty"`
	EncodeHigh *float64 `json:"encode_high_mb_s,omitempty"`
	EncodeBest *float64 `json:"encode_best_mb_s,omitempty"`
	Decode     *float64 `json:"decode_mb_s,omitempty"`
	DecodeLow  *float64 `json:"decode_low_mb_s,omitempty"`
	DecodeHigh *float64 `json:"decode_high_mb_s,omitempty"`
	DecodeBest *float64 `json:"decode_best_mb_s,omitempty"`
	FewSamples bool     `json:"few_samples,omitempty"`
}

func newSpeedFigures(encode, decode *results.Speed) (f speedFigures) {
	figures := func(s *results.Speed) (typical, low, high, best *float64) {
		if s == nil {
			return nil, nil, nil, nil
		}
		if f.FewSamples = f.FewSamples || s.Few; !s.Few {
			lo, hi := s.Interval()
			low, high = &lo, &hi
		}
		return new(s.Typical()), low, high, new(s.Best())
	}
	f.Encode, f.EncodeLow, f.EncodeHigh, f.EncodeBest = figures(encode)
	f.Decode, f.DecodeLow, f.DecodeHigh, f.DecodeBest = figures(decode)
	return f
}

func newCellFigures(c *results.Cell) cellFigures {
	f := cellFigures{
		Plugin: c.Plugin.Label, Spec: c.Plugin.Spec, File: c.File.Name, Dataset: c.File.Dataset,
		Status: c.Status, Error: c.Error, Kind: c.Kind,
		Bytes: c.File.Bytes, Symbols: c.File.Symbols, SymbolKind: c.File.Kind, Block: c.Block, Side: c.Side,
		BitsPerSymbol: c.BitsPerSymbol(), TrueCost: truthPerSymbol(c.File), Redundancy: redundancy(c),
		speedFigures:  newSpeedFigures(results.NewSpeed(c.Encode, c.File.Bytes), results.NewSpeed(c.Decode, c.File.Bytes)),
		EncodeSamples: len(c.Encode), DecodeSamples: len(c.Decode),
		EncodePeakBytes: whole(results.Median(c.Encode, results.PeakMemory)), DecodePeakBytes: whole(results.Median(c.Decode, results.PeakMemory)),
		PeakBytes: whole(c.PeakBytes()), Warm: c.Warm, Spawns: c.Plugin.Spawns, Interrupted: c.Interrupted,
		Undersampled: c.Undersampled, Seconds: c.Seconds, Values: c.Values, Notes: c.Notes,
		Machine: c.Machine.Type(), DataSHA256: c.File.SHA256, PluginSHA256: c.Plugin.Build.SHA256,
		Implementation: c.Plugin.Implementation,
	}
	both := func(figure results.Unit) (encode, decode *float64) {
		return results.Median(c.Encode, figure), results.Median(c.Decode, figure)
	}
	f.EncodeCPUNanos, f.DecodeCPUNanos = both(results.CPUTime)
	f.EncodeAllocs, f.DecodeAllocs = both("allocs/op")
	f.EncodeAllocBytes, f.DecodeAllocBytes = both("B/op")
	if c.Status == results.OK && c.Kind == results.Coded {
		f.EncodedBytes = &c.EncodedBytes
		if c.EncodedBytes > 0 {
			f.Ratio = new(float64(c.File.Bytes) / float64(c.EncodedBytes))
		}
	}
	if c.File.Truth != nil {
		f.EntropyRate, f.AverageRate = c.File.Truth.Rate, c.File.Truth.Average
	}
	return f
}

func allFigures(cells []*results.Cell) []cellFigures {
	all := make([]cellFigures, len(cells))
	for i, c := range cells {
		all[i] = newCellFigures(c)
	}
	return all
}

func whole(x *float64) *int64 {
	if x == nil {
		return nil
	}
	return new(int64(*x))
}

type totalFigures struct {
	Plugin         string       `json:"plugin"`
	Implementation string       `json:"implementation,omitempty"`
	Dataset        string       `json:"dataset"`
	SymbolKind     string       `json:"symbol_kind"`
	Kind           results.Kind `json:"kind"`
	Files          int          `json:"files"`
	Complete       bool         `json:"complete"`
	Rank           int          `json:"rank,omitempty"`
	EncodedBytes   *int64       `json:"encoded_bytes,omitempty"`
	BitsPerSymbol  *float64     `json:"bits_per_symbol,omitempty"`
	Gap            *float64     `json:"gap,omitempty"`
	speedFigures
	PeakBytes     *int64 `json:"peak_memory_bytes,omitempty"`
	MixedMachines bool   `json:"mixed_machines,omitempty"`
	ParetoEncode  bool   `json:"pareto_encode,omitempty"`
	ParetoDecode  bool   `json:"pareto_decode,omitempty"`
	Undersampled  bool   `json:"undersampled,omitempty"`
}

func newTotalFigures(d *results.Dataset, t *results.Total) totalFigures {
	f := totalFigures{
		Plugin: t.Plugin.Label, Implementation: t.Plugin.Implementation,
		Dataset: d.Name, SymbolKind: d.Kind, Kind: t.Kind, Files: t.Done, Complete: t.Done == d.Planned, Rank: t.Rank,
		BitsPerSymbol: t.BitsPerSymbol, Gap: t.Gap, speedFigures: newSpeedFigures(t.Encode, t.Decode), PeakBytes: whole(t.PeakBytes),
		MixedMachines: d.MixedMachines, ParetoEncode: t.ParetoEncode, ParetoDecode: t.ParetoDecode, Undersampled: t.Undersampled,
	}
	if t.Rank > 0 {
		f.EncodedBytes = &t.EncodedBytes
	}
	return f
}

func (r run) document() any {
	type cell struct {
		cellFigures
		Details json.RawMessage `json:"details,omitempty"`
	}
	type plugin struct {
		*results.Plugin
		*results.Build
	}
	doc := struct {
		Schema   int                         `json:"schema"`
		Run      results.Header              `json:"run"`
		Cells    []cell                      `json:"cells"`
		Totals   []totalFigures              `json:"totals"`
		Choices  map[string][]results.Option `json:"choices,omitempty"`
		Accuracy []results.Accuracy          `json:"accuracy,omitempty"`
		Plugins  []plugin                    `json:"plugins"`
	}{Schema: schema, Run: r.Header, Cells: []cell{}, Choices: map[string][]results.Option{}}
	for _, c := range r.Cells {
		doc.Cells = append(doc.Cells, cell{newCellFigures(c), c.Details})
	}
	for _, p := range r.Plugins() {
		doc.Plugins = append(doc.Plugins, plugin{p, p.Build})
	}
	for _, d := range r.datasets {
		if r.needs != nil {
			doc.Choices[d.Name] = d.Choose(*r.needs)
		}
		doc.Accuracy = append(doc.Accuracy, d.Accuracies()...)
		for _, t := range slices.Concat(d.Coders, d.Estimators) {
			doc.Totals = append(doc.Totals, newTotalFigures(d, t))
		}
	}
	return doc
}

// rows has a row for each cell and no other, so that columns can be summed.
// Each row repeats its plugin's totals over the dataset.
func (r run) rows() any {
	type row struct {
		cellFigures
		Rank          int      `json:"total_rank,omitempty"`
		BitsPerSymbol *float64 `json:"total_bits_per_symbol"`
		Gap           *float64 `json:"total_gap"`
		Encode        *float64 `json:"total_encode_mb_s"`
		Decode        *float64 `json:"total_decode_mb_s"`
		ParetoEncode  bool     `json:"total_pareto_encode,omitempty"`
		ParetoDecode  bool     `json:"total_pareto_decode,omitempty"`
		MixedMachines bool     `json:"total_mixed_machines,omitempty"`
	}
	var rows []row
	for _, d := range r.datasets {
		for _, t := range slices.Concat(d.Coders, d.Estimators) {
			f := newTotalFigures(d, t)
			for _, c := range t.Cells {
				rows = append(rows, row{newCellFigures(c), f.Rank, f.BitsPerSymbol, f.Gap, f.Encode, f.Decode, f.ParetoEncode, f.ParetoDecode, f.MixedMachines})
			}
		}
	}
	return rows
}
