package show

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/entrobench/entrobench/results"
)

// Run shows a run's ranking.
func Run(r *results.Run) Subject { return run{Run: r, datasets: r.Summarize()} }

type run struct {
	*results.Run
	datasets []*results.Dataset
	needs    *results.Needs
}

func (r run) sections(wide bool) []section {
	var all []section
	for _, d := range r.datasets {
		all = append(all, ranking(d))
		all = append(all, estimates(d)...)
		all = append(all, accuracy(d)...)
		if wide {
			all = append(all, cellTable(d))
		} else {
			all = append(all, byFile(d)...)
		}
	}
	for _, d := range r.datasets {
		if r.needs != nil {
			all = append(all, choice(d, *r.needs))
		}
	}
	all = append(all, remarks(r.Cells, wide)...)
	if r.Shard != nil {
		all = append(all, section{title: fmt.Sprintf("This is shard %d/%d. entrobench merge joins the shards.", r.Shard.Number, r.Shard.Of)})
	}
	if len(r.Cells) < r.Planned {
		all = append(all, section{title: fmt.Sprintf("The run is unfinished: it has %d of %s.", len(r.Cells), plural(r.Planned, "cell"))})
	}
	return all
}

func ranking(d *results.Dataset) section {
	s := section{
		title:  fmt.Sprintf("%s: %s, %s", d.Name, plural(d.Planned, "file"), humanize.Bytes(uint64(d.Bytes))) + when(d.Kind != "byte", ", "+plural(int(d.Symbols), d.Kind)),
		header: []string{"#", "coder", "bytes", "bits/" + d.Kind, "gap", "encode MB/s" + when(d.MixedMachines, "*"), "decode MB/s" + when(d.MixedMachines, "*"), "mem MB", "Pareto"},
		words:  []int{1},
	}
	if truth := d.Files[0].Truth; len(d.Files) == 1 && truth != nil && truth.Rate != nil {
		s.note(true, "the source's entropy rate is "+optional("%.4f", truth.Rate)+" bits/"+d.Kind+optional(" as drawn, and %.4f on average", truth.Average))
	}
	if len(d.Coders) == 0 {
		return s
	}
	if block := d.Coders[0].Cells[0].Block; block > 0 {
		s.title += ", in blocks of " + humanize.Comma(block) + " bytes"
	}
	s.note(d.Limit != nil && d.Known, "gap: above the true cost of this data, "+optional("%.4f", d.Limit)+" bits/"+d.Kind)
	s.note(d.Limit != nil && !d.Known, "gap: above the shortest code found for each file, "+optional("%.4f", d.Limit)+" bits/"+d.Kind+" in all")
	for _, t := range d.Coders {
		if t.Rank == 0 {
			s.rows = append(s.rows, []string{"-", label(t.Plugin), lacks(d, t), "", "", "", "", "", ""})
			continue
		}
		s.rows = append(s.rows, []string{
			strconv.Itoa(t.Rank), label(t.Plugin), humanize.Comma(t.EncodedBytes),
			optional("%.4f", t.BitsPerSymbol), optional("%+.4f", t.Gap), speed(t.Encode), speed(t.Decode), memory(t.PeakBytes),
			strings.TrimSpace(when(t.ParetoEncode, "E") + when(t.ParetoDecode, " D")),
		})
		s.note(t.Encode != nil, "±: 95% interval. Pareto: no coder is both smaller and faster to encode (E) or decode (D)")
	}
	s.noteImplementations(pluginsOf(d.Coders))
	for _, t := range d.Coders {
		s.note(t.Encode != nil && t.Encode.Few || t.Decode != nil && t.Decode.Few, "±?: too few samples for an interval; --samples 6 takes enough")
		s.note(t.Warm && t.Encode != nil && len(d.Files) == 1, "warm: one small file was timed over and over, so speeds are higher than on fresh data")
		s.note(t.Plugin.Spawns, spawnsNote)
		s.note(d.MixedMachines, "* "+mixedNote)
		s.note(t.Rank == 0, "-: a total that lacks a file does not rank")
	}
	s.dropEmptyColumns()
	return s
}

const mixedNote = "the speeds are from different types of machine, so they do not compare"

func lacks(d *results.Dataset, t *results.Total) string {
	return fmt.Sprintf("%d/%d files", t.Done, d.Planned)
}

func estimates(d *results.Dataset) []section {
	if len(d.Estimators) == 0 {
		return nil
	}
	s := section{header: []string{"estimator", "bits/" + d.Kind, "gap", "is", "values"}, words: []int{0, 3, 4}}
	for _, t := range d.Estimators {
		row := []string{t.Plugin.Label, optional("%.4f", t.BitsPerSymbol), "", meaning(t.Kind, t.Undersampled), ""}
		if d.Known {
			row[2] = optional("%+.4f", t.Gap)
		}
		if t.Done < d.Planned {
			row[1], row[3] = lacks(d, t), ""
		} else if t.BitsPerSymbol == nil {
			row[3] = when(t.Undersampled, row[3])
		}
		if len(t.Cells) == 1 {
			row[4] = values(t.Cells[0].Values)
		}
		s.rows = append(s.rows, row)
		s.note(row[3] != "" && t.Kind == results.Estimate, "an estimate is no limit: it may lie above or below the entropy")
		s.note(row[3] != "" && t.Undersampled, "undersampled (?): the data is too short for this estimator's figure to stand for its source")
		s.note(len(d.Coders) > 0 && !t.Cells[0].Comparable(), "estimators of a "+d.Kind+" do not pay for its spelling or layout, so they do not compare with coders")
	}
	s.dropEmptyColumns()
	return []section{s}
}

func meaning(kind results.Kind, undersampled bool) string {
	switch {
	case kind == results.Bound:
		return "upper bound"
	case undersampled:
		return "undersampled"
	}
	return string(kind)
}

func values(named map[string]float64) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(named)) {
		parts = append(parts, name+"="+humanize.Ftoa(math.Round(named[name]*1e4)/1e4))
	}
	return strings.Join(parts, " ")
}

// remarks lists failed and skipped cells, and plugins' notes. Cells that say
// the same share a line.
func remarks(cells []*results.Cell, all bool) []section {
	const mostLines = 20
	var out []section
	for _, status := range []results.Status{results.Failed, results.Skipped, results.OK} {
		type remark struct{ plugin, text string }
		var order []remark
		files := map[remark][]string{}
		for _, c := range cells {
			r := remark{when(c.Side == results.Base, "base ") + c.Plugin.Label, c.Error + strings.Join(c.Notes, "; ")}
			if c.Status != status || r.text == "" {
				continue
			}
			if files[r] == nil {
				order = append(order, r)
			}
			files[r] = append(files[r], c.File.Name)
		}
		s := section{title: map[results.Status]string{results.Failed: "Failed", results.Skipped: "Skipped", results.OK: "Notes"}[status]}
		for i, r := range order {
			if i == mostLines && !all {
				s.notes = append(s.notes, fmt.Sprintf("and %d more; --format json has them all", len(order)-i))
				break
			}
			where := files[r][0] + when(len(files[r]) > 1, " and "+plural(len(files[r])-1, "more file"))
			s.notes = append(s.notes, r.plugin+" on "+where+": "+r.text)
		}
		if len(s.notes) > 0 {
			out = append(out, s)
		}
	}
	return out
}
