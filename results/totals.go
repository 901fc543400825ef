package results

import (
	"cmp"
	"slices"
)

// A Dataset is the part of a run that is ranked together.
type Dataset struct {
	Name string
	// Workload is that of its coders. Swept says that the run has others on the same files.
	Workload Workload
	Swept    bool
	Files    []*File
	Cells    []*Cell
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
	Rank int
	// These are sums over the cells.
	EncodedBytes, LowBytes, HighBytes, UnprimedBytes, Records int64
	// Dictionary is that of all the cells, or nil.
	Dictionary    *Dictionary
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

// Label tells the dataset from the others of its run that have the same kind of symbol.
func (d *Dataset) Label() string {
	if d.Swept {
		return d.Workload.Qualify(d.Name)
	}
	return d.Name
}

// Summarize totals and ranks each dataset, under each workload. Estimators go with the first.
func (r *Run) Summarize() []*Dataset {
	var datasets []*Dataset
	for _, cells := range GroupBy(r.Cells, func(c *Cell) string { return c.File.Dataset + "\x00" + c.File.Kind }) {
		var first Workload
		if i := slices.IndexFunc(cells, func(c *Cell) bool { return !c.Plugin.Estimator }); i >= 0 {
			first = cells[i].Workload
		}
		workload := func(c *Cell) Workload {
			if c.Plugin.Estimator {
				return first
			}
			return c.Workload
		}
		groups := GroupBy(cells, workload)
		for _, own := range groups {
			d := &Dataset{Name: own[0].File.Dataset, Kind: own[0].File.Kind, Cells: own, Workload: workload(own[0]), Swept: len(groups) > 1}
			d.summarize(r.Datasets[d.Name])
			datasets = append(datasets, d)
		}
	}
	return datasets
}

func (d *Dataset) summarize(plannedFiles int) {
	d.measureFiles(d.Cells)
	var machine *Machine
	for _, c := range d.Cells {
		if len(c.Encode) > 0 && c.Machine != machine {
			d.MixedMachines = d.MixedMachines || machine != nil && machine.Type() != c.Machine.Type()
			machine = c.Machine
		}
	}
	d.Planned = max(plannedFiles, len(d.Files))
	for _, own := range GroupBy(d.Cells, func(c *Cell) string { return c.Plugin.Label }) {
		if t := d.total(own); t.Plugin.Estimator {
			d.Estimators = append(d.Estimators, t)
		} else {
			d.Coders = append(d.Coders, t)
		}
	}
	d.rank()
}

// Sample returns the file that stands for the dataset, or nil if all of that was measured.
func (d *Dataset) Sample() *File {
	if d.Files[0].IsSample() {
		return d.Files[0]
	}
	return nil
}

// StandsFor is the size of the data that the dataset's figures are about.
func (d *Dataset) StandsFor() int64 {
	if sample := d.Sample(); sample != nil {
		return sample.StandsFor()
	}
	return d.Bytes
}

// ExpectedPeak is PeakBytes, or a high guess at it if the total is of a sample.
func (t *Total) ExpectedPeak() *float64 {
	if t.PeakBytes == nil {
		return nil
	}
	return new(t.Cells[0].ExpectedPeak(*t.PeakBytes))
}

// Inputs counts what the coder was called on: records, or else files.
func (t *Total) Inputs() (n int64) {
	for _, c := range t.Cells {
		n += c.inputs()
	}
	return n
}

// BreakEven is as for a cell.
func (t *Total) BreakEven() int64 {
	return t.Dictionary.breakEven(t.UnprimedBytes-t.EncodedBytes, t.Inputs())
}

// GroupBy splits cells by a key, and keeps the order of first appearance.
func GroupBy[K comparable](cells []*Cell, key func(*Cell) K) [][]*Cell {
	var groups [][]*Cell
	index := map[K]int{}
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
			if bits, ok := c.Bits(); ok && c.Kind != Estimate && !c.Conditional && c.Dictionary == nil && c.Comparable() {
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
		t.LowBytes += c.LowBytes
		t.HighBytes += c.HighBytes
		t.UnprimedBytes += c.UnprimedBytes
		t.Records += c.Records
		t.Dictionary = c.Dictionary
		t.PeakBytes = larger(t.PeakBytes, c.PeakBytes())
	}
	t.BitsPerSymbol = ratio(bits, float64(d.Symbols))
	if d.Limit != nil && t.BitsPerSymbol != nil && (d.Known || cells[0].Comparable() && t.Dictionary == nil) {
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
