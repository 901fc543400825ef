package show

import (
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

func workloadFields(w results.Workload) (r doc.Record) {
	r.AddOptional("block", w.Block)
	r.AddOptional("lines", w.Lines)
	r.AddOptional("threads", w.Threads)
	return r
}

// sampleFields has the interval of a size on a sample, and the size for all the data.
func sampleFields(f *results.File, encoded, low, high int64) (r doc.Record) {
	var lowRate, highRate float64
	var of, estimated int64
	if f.IsSample() {
		of, estimated = f.StandsFor(), forAllData(f, encoded)
		lowRate, highRate = 8*float64(low)/float64(max(f.Symbols, 1)), 8*float64(high)/float64(max(f.Symbols, 1))
	}
	r.AddOptional("low_bits_per_symbol", lowRate)
	r.AddOptional("high_bits_per_symbol", highRate)
	r.AddOptional("subset_of_bytes", of)
	r.AddOptional("estimated_bytes", estimated)
	return r
}

// forAllData scales a size on a file to the data that it stands for.
func forAllData(f *results.File, encoded int64) int64 {
	return int64(float64(encoded) * float64(f.StandsFor()) / float64(max(f.Bytes, 1)))
}

func dictionaryFields(d *results.Dictionary, unprimed, breakEven int64) (r doc.Record) {
	if d == nil {
		d = &results.Dictionary{}
	}
	r.AddOptional("dictionary_bytes", d.Bytes)
	r.AddOptional("dictionary_sha256", d.SHA256)
	r.AddOptional("training_records", d.TrainedOn)
	r.AddOptional("bytes_without_dictionary", unprimed)
	r.AddOptional("break_even_records", breakEven)
	return r
}

func perRecordFields(records int64, encode, decode *results.Speed) (r doc.Record) {
	r.AddOptional("encode_ns_per_record", nanosPerRecord(encode, records))
	r.AddOptional("decode_ns_per_record", nanosPerRecord(decode, records))
	return r
}

func nanosPerRecord(s *results.Speed, records int64) *float64 {
	if s == nil || records == 0 {
		return nil
	}
	return new(s.Nanos / float64(records))
}

// sizeFigures gives a total's bytes and bits per symbol. Those of a sample are for all the data, with an interval.
func sizeFigures(d *results.Dataset, t *results.Total) (bytes, rate string) {
	sample := d.Sample()
	if sample == nil || t.EncodedBytes == 0 {
		return humanize.Comma(t.EncodedBytes), optional("%.4f", t.BitsPerSymbol)
	}
	estimate := roundToDigits(float64(forAllData(sample, t.EncodedBytes)), 3)
	below, above := 1-float64(t.LowBytes)/float64(t.EncodedBytes), float64(t.HighBytes)/float64(t.EncodedBytes)-1
	return "~" + humanize.Comma(int64(math.Round(estimate))), optional("%.3f ", t.BitsPerSymbol) + interval(below, above)
}

// sampleNote is "" if all of the dataset was measured.
func sampleNote(d *results.Dataset) string {
	sample := d.Sample()
	if sample == nil {
		return ""
	}
	const text = "sizes are estimates with 95%% intervals, from a sample of %s in %s"
	return fmt.Sprintf(text, humanize.Bytes(uint64(sample.Bytes)), plural(sample.Subset.Pieces, "piece"))
}

// describeFiles names those that are compressed already, and says if any were unpacked.
func describeFiles(s *doc.Section, d *results.Dataset) {
	var compressed []string
	unpacked, advice := false, ""
	for _, f := range d.Files {
		switch {
		case f.Compressed != "" && f.Subset != nil:
			compressed = append(compressed, f.Compressed)
		case f.Compressed != "":
			compressed = append(compressed, f.Name+" ("+f.Compressed+")")
		}
		unpacked = unpacked || f.Unpacked != ""
	}
	if slices.ContainsFunc(compressed, unpackable.MatchString) && !unpacked {
		advice = ". --unpack measures what is inside"
	}
	s.NoteIf(compressed != nil, reason(results.Listed("compressed already", compressed))+advice)
	s.NoteIf(unpacked, "compressed files were unpacked, so the figures are for what is inside")
}

var unpackable = regexp.MustCompile(`\((gzip|zstd|xz|bzip2)\)`)

// perRecord has each coder's figures for one record, and what its dictionary is worth.
func perRecord(d *results.Dataset) []doc.Section {
	unit := when(d.Workload.Lines, "line") + when(d.Workload.Block > 0, "block") + when(!d.Workload.InRecords(), "file")
	s := doc.Section{
		Header: []string{"per " + unit, "bytes", "encode µs", "decode µs", "dictionary", "pays for itself after"},
		Words:  []int{0},
	}
	microseconds := func(speed *results.Speed, t *results.Total) string {
		if speed == nil {
			return ""
		}
		return significant(*nanosPerRecord(speed, t.Inputs()) / 1e3)
	}
	primed := false
	for _, t := range d.Coders {
		if t.Rank == 0 || t.Inputs() == 0 {
			continue
		}
		var dictionary, breakEven string
		if t.Dictionary != nil {
			primed, dictionary, breakEven = true, humanize.Comma(t.Dictionary.Bytes), "never"
			s.Note("a dictionary's bytes are not in its coder's size; it pays for itself against the same setting without it")
			s.NoteIf(t.Dictionary.TrainedOn > 0,
				"trained on "+plural(int(t.Dictionary.TrainedOn), "other "+unit)+", which no plugin was measured on")
		}
		if t.BreakEven() > 0 {
			breakEven = plural(int(t.BreakEven()), unit)
		}
		size := significant(float64(t.EncodedBytes) / float64(t.Inputs()))
		s.AddRow(label(t.Plugin), size, microseconds(t.Encode, t), microseconds(t.Decode, t), dictionary, breakEven)
	}
	if len(s.Rows) == 0 || !primed && (!d.Workload.InRecords() || d.Swept) {
		return nil
	}
	s.DropEmptyColumns()
	return []doc.Section{s}
}
