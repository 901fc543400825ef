package show

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// ranking lists a dataset's coders, smallest first.
func ranking(d *results.Dataset) doc.Section {
	unit := "bits/" + d.Kind
	speedUnit := "MB/s" + when(d.MixedMachines, "*")
	s := doc.Section{
		Title: datasetTitle(d),
		Header: []string{
			"#", "coder", "bytes", unit, "gap", "encode " + speedUnit, "decode " + speedUnit, "mem MB", "Pareto",
		},
		Words: []int{1},
	}
	truth := d.Files[0].Truth
	if len(d.Files) == 1 && truth != nil && truth.Rate != nil {
		average := optional(" as drawn, and %.4f on average", truth.Average)
		s.Note(fmt.Sprintf("the source's entropy rate is %.4f %s%s", *truth.Rate, unit, average))
	}
	s.Note(sampleNote(d))
	describeFiles(&s, d)
	if len(d.Coders) == 0 {
		return s
	}
	if d.Limit != nil {
		limit := fmt.Sprintf("%.4f %s", *d.Limit, unit)
		s.NoteIf(d.Known, "gap: above the true cost of this data, "+limit)
		s.NoteIf(!d.Known, "gap: above the shortest code found for each file, "+limit+" in all")
	}
	for _, t := range d.Coders {
		if t.Rank == 0 {
			s.AddRow("-", label(t.Plugin), filesDone(d, t))
			continue
		}
		encode := when(t.ParetoEncode, "E") + when(t.CloseEncode, "?")
		decode := when(t.ParetoDecode, "D") + when(t.CloseDecode, "?")
		pareto := strings.TrimSpace(encode + " " + decode)
		bytes, rate := sizeFigures(d, t)
		s.AddRow(
			strconv.Itoa(t.Rank), label(t.Plugin),
			bytes, rate, optional("%+.4f", t.Gap),
			speed(t.Encode), speed(t.Decode), memory(t.ExpectedPeak()), pareto,
		)
		s.NoteIf(t.Encode != nil, "±: how far the speed may move in the next run, relative to the others")
		s.NoteIf(t.Encode != nil, "Pareto: no coder is both smaller and faster to encode (E) or decode (D)")
	}
	s.NoteIf(slices.ContainsFunc(d.Coders, func(t *results.Total) bool { return t.CloseEncode || t.CloseDecode }),
		"E?, D?: a close call, since a smaller coder may be as fast; a longer --time may settle it")
	s.Note(librariesNote(pluginsOf(d.Coders)))
	for _, t := range d.Coders {
		s.NoteIf(fewSamples(t.Encode, t.Decode), "±?: too few calls for an interval; --samples 6 takes enough")
		s.NoteIf(t.Warm && t.Encode != nil && len(d.Files) == 1,
			"warm: one small file was timed over and over, so speeds are higher than on fresh data")
		s.NoteIf(t.Plugin.Spawns, spawnsNote)
		s.NoteIf(d.MixedMachines, "* "+mixedNote)
		s.NoteIf(t.Rank == 0, "-: a total that lacks a file does not rank")
	}
	s.DropEmptyColumns()
	return s
}

func datasetTitle(d *results.Dataset) string {
	files := d.Planned
	if subset := d.Files[0].Subset; subset != nil {
		files = subset.Files
	}
	title := fmt.Sprintf("%s: %s, %s", d.Name, plural(files, "file"), humanize.Bytes(uint64(d.StandsFor())))
	if d.Kind != "byte" && d.Sample() == nil {
		title += ", " + plural(int(d.Symbols), d.Kind)
	}
	w := d.Workload
	title += when(w.Block > 0, ", in blocks of "+humanize.Comma(w.Block)+" bytes") + when(w.Lines, ", line by line")
	return title + when(w.Threads > 1, ", on "+plural(w.Threads, "thread"))
}

func filesDone(d *results.Dataset, t *results.Total) string {
	return fmt.Sprintf("%d/%d files", t.Done, d.Planned)
}

// estimates lists a dataset's estimators, if it has any.
func estimates(d *results.Dataset) []doc.Section {
	if len(d.Estimators) == 0 {
		return nil
	}
	s := doc.Section{Header: []string{"estimator", "bits/" + d.Kind, "gap", "is", "values"}, Words: []int{0, 3, 4}}
	for _, t := range d.Estimators {
		rate := optional("%.4f", t.BitsPerSymbol)
		var is, values string
		switch {
		case t.Done < d.Planned:
			rate = filesDone(d, t)
		case t.BitsPerSymbol != nil || t.Undersampled:
			is = meaning(kindShown(t.Kind, d.Files[0]), t.Undersampled)
		}
		if len(t.Cells) == 1 {
			values = namedValues(t.Cells[0].Values)
		}
		s.AddRow(t.Plugin.Label, rate, when(d.Known, optional("%+.4f", t.Gap)), is, values)
		s.NoteIf(is != "" && t.Kind == results.Estimate,
			"an estimate is no limit: it may lie above or below the entropy")
		s.NoteIf(is != "" && t.Undersampled,
			"undersampled (?): the data is too short for this estimator's figure to stand for its source")
		s.NoteIf(len(d.Coders) > 0 && !t.Cells[0].Comparable(),
			"estimators of a "+d.Kind+" do not pay for its spelling or layout, so they do not compare with coders")
	}
	s.DropEmptyColumns()
	return []doc.Section{s}
}

// accuracy gives each plugin's error over the seeds of each generated source.
func accuracy(d *results.Dataset) []doc.Section {
	s := doc.Section{Header: []string{"source", "plugin", "seeds", "bias", "rms error", ""}, Words: []int{0, 1, 5}}
	previous := ""
	for _, a := range d.Accuracies() {
		s.AddRow(
			when(a.Source != previous, a.Source), a.Plugin, strconv.Itoa(a.Seeds),
			fmt.Sprintf("%+.4f", a.Bias), fmt.Sprintf("%.4f", a.RMS), when(a.Undersampled, "undersampled"),
		)
		previous = a.Source
	}
	if len(s.Rows) == 0 {
		return nil
	}
	s.Note("errors are in bits/" + d.Kind + ", from the entropy rate of each seed's source")
	s.DropEmptyColumns()
	return []doc.Section{s}
}
