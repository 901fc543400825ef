package show

import (
	"cmp"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

func (c comparison) data() any {
	data := newData()
	data.Add("passed", !c.Failed() && c.Void() == nil)
	data.AddOptional("void", reason(c.Void()))
	data.AddOptional("warnings", c.Warnings())
	data.Add("changes", c.rows())
	return data
}

func (c comparison) rows() []doc.Record {
	rows := make([]doc.Record, len(c.Changes))
	for i, change := range c.Changes {
		rows[i] = changeRecord(change)
	}
	return rows
}

func changeRecord(c *results.Change) (r doc.Record) {
	missing := &results.Cell{Plugin: &results.Plugin{}} // has no figure and no library
	before := cmp.Or(c.Old, missing)
	after := cmp.Or(c.New, missing)
	r.Add("plugin", c.Key.Plugin)
	r.Add("file", c.Key.File)
	r.Add("symbol_kind", c.Key.Kind)
	r = append(r, workloadFields(c.Key.Workload)...)
	r.Add("outcome", c.Outcome)
	r.Add("fails", c.Outcome.Fails())
	r.AddOptional("error", after.Error)
	r.AddOptional("old_implementation", before.Plugin.Implementation)
	r.AddOptional("new_implementation", after.Plugin.Implementation)
	r.AddOptional("old_encoded_bytes", encodedBytes(before))
	r.AddOptional("new_encoded_bytes", encodedBytes(after))
	r.AddOptional("old_bits_per_symbol", before.BitsPerSymbol())
	r.AddOptional("new_bits_per_symbol", after.BitsPerSymbol())
	r.AddOptional("size_change", c.Size)
	r = append(r, speedChangeFields("encode", c.Encode)...)
	return append(r, speedChangeFields("decode", c.Decode)...)
}

func speedChangeFields(direction string, s *results.SpeedChange) (r doc.Record) {
	var change, p *float64
	if s != nil {
		change = new(s.Relative())
		p = &s.P
	}
	r.AddOptional(direction+"_speed_change", change)
	r.AddOptional(direction+"_p", p)
	return r
}
