package results

import (
	"cmp"
	"slices"
)

// A Dataset is the part of a run that is ranked together.
type Dataset struct {
	Name  string
	Files []*File
	Cells []*Cell
	// Planned is the number of files in the plan, of which an unfinished run lacks some.
	Planned        int
	Bytes, Symbols int64
	Kind           string
	// Coders is in order of rank, with those that do not rank last.
	Coders     []*Total
	Estimators []*Total
	// Limit is what gaps are measured from, in bits per symbol: the true cost of
	// the samples if Known, and otherwise each file's shortest code in this run.
	Limit *float64
	Known bool
	// MixedMachines says that the speeds are from more than one type of machine, and do not compare.
	MixedMachines bool
}

// A Total is one plugin's result over a dataset: total bits over total symbols,
// and total bytes over total time.
type Total struct {
	Plugin *Plugin
	Kind   Kind
	Cells  []*Cell
	// Done counts the files with a result. A total that lacks one has no figures.
	Done int
	// Rank is by size, from 1; 0 for a total that does not rank.
	Rank          int
	EncodedBytes  int64
	BitsPerSymbol *float64
	// Gap is how far BitsPerSymbol lies above the dataset's limit.
	Gap *float64
	// Encode and Decode are nil if the total was not timed, or lacks a file.
	Encode, Decode *Speed
	PeakBytes      *float64
	// ParetoEncode and ParetoDecode say that no coder is both smaller and, beyond the intervals, faster.
	ParetoEncode, ParetoDecode bool
	// CloseEncode and CloseDecode say that such a place is a close call: a smaller coder may be as fast.
	CloseEncode, CloseDecode bool
	Warm, Undersampled       bool
}

// Summarize totals and ranks each dataset.
func (r *Run) Summarize() []*Dataset {
	var datasets []*Dataset
	for _, cells := range GroupBy(r.Cells, func(c *Cell) string { return c.File.Dataset + "\x00" + c.File.Kind }) {
		d := &Dataset{Name: cells[0].File.Dataset, Kind: cells[0].File.Kind, Cells: cells}
		d.measureFiles(cells)
		var machine *Machine
		for _, c := range cells {
			if len(c.Encode) > 0 && c.Machine != machine {
				d.MixedMachines, machine = d.MixedMachines || machine != nil && machine.Type() != c.Machine.Type(), c.Machine
			}
		}
		d.Planned = max(r.Datasets[d.Name], len(d.Files))
		for _, own := range GroupBy(cells, func(c *Cell) string { return c.Plugin.Label }) {
			if t := d.total(own); t.Plugin.Estimator {
				d.Estimators = append(d.Estimators, t)
			} else {
				d.Coders = append(d.Coders, t)
			}
		}
		d.rank()
		datasets = append(datasets, d)
	}
	return datasets
}

// GroupBy splits cells by a key, and keeps the order of first appearance.
func GroupBy(cells []*Cell, key func(*Cell) string) [][]*Cell {
	var groups [][]*Cell
	index := map[string]int{}
	for _, c := range cells {
		i, seen := index[key(c)]
		if !seen {
			i, index[key(c)] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], c)
	}
	return groups
}

func (d *Dataset) measureFiles(cells []*Cell) {
	var truth, shortest float64
	d.Known = true
	coded := true
	for _, own := range GroupBy(cells, func(c *Cell) string { return c.File.Name }) {
		f := own[0].File
		d.Files = append(d.Files, f)
		d.Bytes += f.Bytes
		d.Symbols += f.Symbols
		d.Known = d.Known && f.Truth != nil
		if d.Known {
			truth += f.Truth.Bits
		}
		var lengths []float64
		for _, c := range own {
			if bits, ok := c.Bits(); ok && c.Kind != Estimate && !c.Conditional && c.Comparable() {
				lengths = append(lengths, bits)
			}
		}
		if len(lengths) > 0 {
			shortest += slices.Min(lengths)
		} else if f.Bytes > 0 { // estimators skip an empty file, which needs no bits
			coded = false
		}
	}
	if d.Known {
		d.Limit = ratio(truth, float64(d.Symbols))
	} else if coded {
		d.Limit = ratio(shortest, float64(d.Symbols))
	}
}

func (d *Dataset) total(cells []*Cell) *Total {
	t := &Total{Plugin: cells[0].Plugin, Kind: totalKind(cells), Cells: cells}
	var bits float64
	rated := true
	for _, c := range cells {
		// An estimator has nothing to say of a file without symbols.
		if c.Status != OK && (!t.Plugin.Estimator || c.File.Bytes > 0) {
			continue
		}
		t.Done++
		if c.Status != OK {
			continue
		}
		own, ok := c.Bits()
		bits, rated = bits+own, rated && ok
		t.Warm = t.Warm || c.Warm
		t.Undersampled = t.Undersampled || c.Undersampled
	}
	if t.Done < d.Planned || !rated {
		return t
	}
	for _, c := range cells {
		t.EncodedBytes += c.EncodedBytes
		t.PeakBytes = larger(t.PeakBytes, c.PeakBytes())
	}
	t.BitsPerSymbol = ratio(bits, float64(d.Symbols))
	if d.Limit != nil && t.BitsPerSymbol != nil && (d.Known || cells[0].Comparable()) {
		t.Gap = new(*t.BitsPerSymbol - *d.Limit)
	}
	t.Encode = totalSpeed(cells, Encode)
	t.Decode = totalSpeed(cells, Decode)
	return t
}

// totalKind returns the kind of a sum, which one estimate makes an estimate.
// A cell without a result or without symbols adds nothing, and has no say.
func totalKind(cells []*Cell) Kind {
	kind := cells[0].Kind
	for _, c := range cells {
		if c.Status != OK || c.File.Symbols == 0 {
			continue
		}
		if c.Kind == Estimate {
			return Estimate
		}
		kind = c.Kind
	}
	return kind
}

func (d *Dataset) rank() {
	slices.SortStableFunc(d.Coders, func(a, b *Total) int {
		return cmp.Or(cmp.Compare(b.Done, a.Done), cmp.Compare(a.EncodedBytes, b.EncodedBytes))
	})
	var ranked []*Total
	for i, t := range d.Coders {
		if t.Done < d.Planned {
			break
		}
		t.Rank = i + 1
		if i > 0 && ranked[i-1].EncodedBytes == t.EncodedBytes {
			t.Rank = ranked[i-1].Rank
		}
		ranked = append(ranked, t)
	}
	if d.MixedMachines {
		return
	}
	for _, t := range ranked {
		t.ParetoEncode, t.CloseEncode = t.optimal(ranked, func(t *Total) *Speed { return t.Encode })
		t.ParetoDecode, t.CloseDecode = t.optimal(ranked, func(t *Total) *Speed { return t.Decode })
	}
}

func (t *Total) optimal(among []*Total, speed func(*Total) *Speed) (onFront, closeCall bool) {
	own := speed(t)
	if own == nil {
		return false, false
	}
	for _, o := range among {
		other := speed(o)
		if o == t || other == nil || o.EncodedBytes > t.EncodedBytes {
			continue
		}
		if other.SlowNanos < own.FastNanos {
			return false, false
		}
		closeCall = closeCall || other.FastNanos <= own.SlowNanos
	}
	return true, closeCall
}
