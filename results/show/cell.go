package show

import (
	"cmp"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// cellRecord is a cell in JSON and CSV. A figure that does not exist is absent.
func cellRecord(c *results.Cell) (r doc.Record) {
	r.Add("plugin", c.Plugin.Label)
	r.Add("spec", c.Plugin.Spec)
	r.Add("file", c.File.Name)
	r.Add("dataset", c.File.Dataset)
	r.Add("status", c.Status)
	r.Add("error", c.Error)
	r.Add("kind", kindShown(c.Kind, c.File))
	r.Add("bytes", c.File.Bytes)
	r.Add("symbols", c.File.Symbols)
	r.Add("symbol_kind", c.File.Kind)
	r = append(r, workloadFields(c.Workload)...)
	r.AddOptional("records", c.Records)
	r.AddOptional("side", c.Side)

	truth := cmp.Or(c.File.Truth, &results.Truth{})
	r.AddOptional("encoded_bytes", encodedBytes(c))
	r.AddOptional("bits_per_symbol", c.BitsPerSymbol())
	r = append(r, sampleFields(c.File, c.EncodedBytes, c.LowBytes, c.HighBytes)...)
	r = append(r, dictionaryFields(c.Dictionary, c.UnprimedBytes, c.BreakEven())...)
	r.AddOptional("true_bits_per_symbol", truthPerSymbol(c.File))
	r.AddOptional("entropy_rate", truth.Rate)
	r.AddOptional("average_entropy_rate", truth.Average)
	r.AddOptional("redundancy", redundancy(c))

	encode, decode := cellSpeeds(c)
	r = append(r, speedFields(encode, decode)...)
	r = append(r, perRecordFields(c.Records, encode, decode)...)
	r.AddOptional("encode_samples", len(c.Encode))
	r.AddOptional("decode_samples", len(c.Decode))
	r = append(r, metricFields(c)...)
	r.AddOptional("peak_memory_bytes", whole(c.PeakBytes()))
	r.AddOptional("warm", c.Warm)
	r.AddOptional("includes_process_start", c.Plugin.Spawns)
	r.AddOptional("interrupted", c.Interrupted)

	r.AddOptional("undersampled", c.Undersampled)
	r.AddOptional("seconds", c.Seconds)
	r.AddOptional("values", c.Values)
	r.AddOptional("notes", c.Notes)
	r.AddOptional("compressed", c.File.Compressed)
	r.AddOptional("unpacked", c.File.Unpacked)
	r.Add("machine", c.Machine.Type())
	r.Add("data_sha256", c.File.SHA256)
	r.Add("plugin_sha256", c.Plugin.Build.SHA256)
	r.AddOptional("implementation", c.Plugin.Implementation)
	r.AddOptional("ratio", compressionRatio(c))
	for _, d := range results.Directions {
		r.AddOptional(d.String()+"_instructions", c.Instructions(d))
	}
	r.AddOptional("counted_by", cmp.Or(c.Counts, &results.Counts{}).Method)
	return r
}

func cellRecords(cells []*results.Cell) []doc.Record {
	records := make([]doc.Record, len(cells))
	for i, c := range cells {
		records[i] = cellRecord(c)
	}
	return records
}

// metricFields has the median of each metric that names a field, in each direction.
func metricFields(c *results.Cell) (r doc.Record) {
	for _, m := range results.Metrics {
		if m.Field == "" {
			continue
		}
		for _, d := range results.Directions {
			name := d.String() + "_" + m.Field
			median := results.Median(c.Samples(d), m.Unit)
			if m.Quantity == results.Bytes && !m.Unit.PerCall() {
				r.AddOptional(name, whole(median)) // only a mean over calls has fractions of a byte
			} else {
				r.AddOptional(name, median)
			}
		}
	}
	return r
}

// speedFields is for a cell or a total. Either speed may be nil.
func speedFields(encode, decode *results.Speed) (r doc.Record) {
	add := func(direction string, s *results.Speed) {
		var low, high, best *float64
		if s != nil {
			best = new(s.Best())
		}
		if s != nil && !s.Few {
			lo, hi := s.Interval()
			low, high = &lo, &hi
		}
		r.AddOptional(direction+"_mb_s", typical(s))
		r.AddOptional(direction+"_low_mb_s", low)
		r.AddOptional(direction+"_high_mb_s", high)
		r.AddOptional(direction+"_best_mb_s", best)
	}
	add("encode", encode)
	add("decode", decode)
	r.AddOptional("few_samples", fewSamples(encode, decode))
	return r
}

func cellSpeeds(c *results.Cell) (encode, decode *results.Speed) {
	return c.Speed(results.Encode), c.Speed(results.Decode)
}

func typical(s *results.Speed) *float64 {
	if s == nil {
		return nil
	}
	return new(s.Typical())
}

func fewSamples(encode, decode *results.Speed) bool {
	return encode != nil && encode.Few || decode != nil && decode.Few
}

// encodedBytes is nil unless the cell has a stream that was decoded again.
func encodedBytes(c *results.Cell) *int64 {
	if c.Status != results.OK || c.Kind != results.Coded {
		return nil
	}
	return &c.EncodedBytes
}

func compressionRatio(c *results.Cell) *float64 {
	if encodedBytes(c) == nil || c.EncodedBytes == 0 {
		return nil
	}
	return new(float64(c.File.Bytes) / float64(c.EncodedBytes))
}

func truthPerSymbol(f *results.File) *float64 {
	if f.Truth == nil || f.Symbols == 0 {
		return nil
	}
	return new(f.Truth.Bits / float64(f.Symbols))
}

// redundancy is measured from the cost of the very sample, since a good coder
// can beat the source's rate by luck.
func redundancy(c *results.Cell) *float64 {
	truth, rate := truthPerSymbol(c.File), c.BitsPerSymbol()
	if truth == nil || rate == nil {
		return nil
	}
	return new(*rate - *truth)
}

func whole(x *float64) *int64 {
	if x == nil {
		return nil
	}
	return new(int64(*x))
}
