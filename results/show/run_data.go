package show

import (
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

func (r run) data() any { return r.record() }

func (r run) record() doc.Record {
	cells := cellRecords(r.Cells)
	for i, c := range r.Cells {
		cells[i].AddOptional("details", c.Details)
	}
	type pluginWithBuild struct {
		*results.Plugin
		*results.Build
	}
	var plugins []pluginWithBuild
	for _, p := range r.Plugins() {
		plugins = append(plugins, pluginWithBuild{p, p.Build})
	}
	var totals []doc.Record
	var accuracies []results.Accuracy
	choices := map[string][]results.Option{}
	for _, d := range r.datasets {
		for _, t := range allTotals(d) {
			totals = append(totals, totalRecord(d, t))
		}
		accuracies = append(accuracies, d.Accuracies()...)
		if r.needs != nil {
			choices[d.Label()] = d.Choose(*r.needs)
		}
	}
	data := newData()
	data.Add("run", r.Header)
	data.AddOptional("disturbance", r.Disturbance())
	data.Add("cells", cells)
	data.Add("totals", totals)
	data.AddOptional("choices", choices)
	data.AddOptional("accuracy", accuracies)
	data.Add("plugins", plugins)
	return data
}

func totalRecord(d *results.Dataset, t *results.Total) (r doc.Record) {
	r.Add("plugin", t.Plugin.Label)
	r.AddOptional("implementation", t.Plugin.Implementation)
	r.Add("dataset", d.Name)
	r.Add("symbol_kind", d.Kind)
	r.Add("kind", kindShown(t.Kind, d.Files[0]))
	r = append(r, workloadFields(t.Cells[0].Workload)...)
	r.AddOptional("records", t.Records)
	r.Add("files", t.Done)
	r.Add("complete", t.Done == d.Planned)
	if t.Rank > 0 {
		r.Add("rank", t.Rank)
		r.Add("encoded_bytes", t.EncodedBytes)
	}
	r.AddOptional("bits_per_symbol", t.BitsPerSymbol)
	r = append(r, sampleFields(d.Files[0], t.EncodedBytes, t.LowBytes, t.HighBytes)...)
	r = append(r, dictionaryFields(t.Dictionary, t.UnprimedBytes, t.BreakEven())...)
	r.AddOptional("gap", t.Gap)
	r = append(r, speedFields(t.Encode, t.Decode)...)
	r = append(r, perRecordFields(t.Records, t.Encode, t.Decode)...)
	r.AddOptional("peak_memory_bytes", whole(t.PeakBytes))
	r.AddOptional("mixed_machines", d.MixedMachines)
	r.AddOptional("pareto_encode", t.ParetoEncode)
	r.AddOptional("pareto_decode", t.ParetoDecode)
	r.AddOptional("pareto_encode_close", t.CloseEncode)
	r.AddOptional("pareto_decode_close", t.CloseDecode)
	r.AddOptional("undersampled", t.Undersampled)
	return r
}

// rows has a row for each cell and no other, so that columns can be summed.
// Each row repeats its plugin's totals over the dataset.
func (r run) rows() (rows []doc.Record) {
	for _, d := range r.datasets {
		for _, t := range allTotals(d) {
			rows = append(rows, totalRows(d, t)...)
		}
	}
	return rows
}

func totalRows(d *results.Dataset, t *results.Total) (rows []doc.Record) {
	for _, row := range cellRecords(t.Cells) {
		row.AddOptional("total_rank", t.Rank)
		row.AddOptional("total_bits_per_symbol", t.BitsPerSymbol)
		row.AddOptional("total_gap", t.Gap)
		row.AddOptional("total_encode_mb_s", typical(t.Encode))
		row.AddOptional("total_decode_mb_s", typical(t.Decode))
		row.AddOptional("total_pareto_encode", t.ParetoEncode)
		row.AddOptional("total_pareto_decode", t.ParetoDecode)
		row.AddOptional("total_pareto_encode_close", t.CloseEncode)
		row.AddOptional("total_pareto_decode_close", t.CloseDecode)
		row.AddOptional("total_mixed_machines", d.MixedMachines)
		rows = append(rows, row)
	}
	return rows
}
