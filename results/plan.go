package results

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Shard says which part of a plan a run holds.
type Shard struct {
	// Number counts from 1 to Of.
	Number int `json:"number"`
	Of     int `json:"of"`
	// Plan has all the shards' cells: each plugin on each file, file by file.
	Plan Plan `json:"plan"`
}

// A Plan is what a run is to measure.
type Plan struct {
	Plugins []PlannedPlugin `json:"plugins"`
	Files   []PlannedFile   `json:"files"`
	// Columns, Precision and Decimal say how tables of numbers are to be read.
	Columns   []string `json:"columns,omitempty"`
	Precision string   `json:"precision,omitempty"`
	Decimal   string   `json:"decimal,omitempty"`
}

// A PlannedPlugin is known before it is run.
type PlannedPlugin struct {
	Label string `json:"label"`
	Spec  string `json:"spec"`
	Workload
	Files map[string]string `json:"files,omitempty"`
}

// A PlannedFile is known before it is read.
type PlannedFile struct {
	Name  string `json:"name"`
	Kind  string `json:"symbol_kind"`
	Bytes int64  `json:"bytes"`
}

func (p Plan) keys() (keys []Key) {
	for _, f := range p.Files {
		for _, plugin := range p.Plugins {
			keys = append(keys, Key{Plugin: plugin.Label, File: f.Name, Kind: f.Kind, Workload: plugin.Workload})
		}
	}
	return keys
}

// PlanID is the same for all shards of one plan. The header must have a Shard.
func (h *Header) PlanID() [sha256.Size]byte {
	text, _ := json.Marshal([]any{h.Shard.Plan, h.Shard.Of, h.SizeOnly, h.Threads}) // nothing here can fail
	return sha256.Sum256(text)
}

// A Part is a results file to merge.
type Part struct {
	Name string
	*Run
}

// Merge joins the shards of a plan. missing says what the run lacks; err, why
// the parts cannot be joined at all.
func Merge(parts []Part) (run *Run, missing, err error) {
	type origin struct {
		part string
		cell *Cell
	}
	cells, data, numbers := map[Key]origin{}, map[string]origin{}, map[int]string{}
	builds := map[string]origin{}
	var doubled, unlike, rebuilt []string
	for _, p := range parts {
		switch {
		case p.Shard == nil:
			return nil, nil, fmt.Errorf("%s was not made with --shard", p.Name)
		case p.PlanID() != parts[0].PlanID():
			const text = "%s and %s are from different plans: their plugins, files, settings or numbers of shards differ"
			return nil, nil, fmt.Errorf(text, parts[0].Name, p.Name)
		case numbers[p.Shard.Number] != "":
			const text = "shard %d/%d is doubled: it is in %s and in %s"
			return nil, nil, fmt.Errorf(text, p.Shard.Number, p.Shard.Of, numbers[p.Shard.Number], p.Name)
		}
		numbers[p.Shard.Number] = p.Name
		for _, c := range slices.DeleteFunc(slices.Clone(p.Cells), func(c *Cell) bool { return c.Interrupted }) {
			if first, seen := cells[c.Key()]; seen {
				doubled = append(doubled, fmt.Sprintf("%s (%s, %s)", c.Key(), first.part, p.Name))
			}
			cells[c.Key()] = origin{p.Name, c}
			program := c.Plugin.Label + " on " + c.Machine.OS + "/" + c.Machine.Arch
			if last, seen := builds[program]; seen && !last.cell.Plugin.SameCode(c.Plugin) {
				rebuilt = append(rebuilt, fmt.Sprintf("%s (%s, %s)", program, last.part, p.Name))
			}
			builds[program] = origin{p.Name, c}
			if first, seen := data[c.File.Name+c.File.Kind]; seen && c.Status == OK && !first.cell.File.Same(c.File) {
				unlike = append(unlike, fmt.Sprintf("%s (%s, %s)", c.File.Name, first.part, p.Name))
			} else if c.Status == OK {
				data[c.File.Name+c.File.Kind] = origin{p.Name, c}
			}
		}
	}
	err = errors.Join(
		Listed("doubled cells", doubled),
		Listed("data that differs between shards", unlike),
		Listed("plugins whose executables or libraries differ between shards", rebuilt),
	)
	if err != nil {
		return nil, nil, err
	}
	if err := sameColumns(parts); err != nil {
		return nil, nil, err
	}
	run = &Run{Header: parts[0].Header}
	var lacking, absent []string
	for _, key := range run.Shard.Plan.keys() {
		if o, done := cells[key]; done {
			run.Cells = append(run.Cells, o.cell)
		} else {
			lacking = append(lacking, key.String())
		}
	}
	for number := 1; number <= run.Shard.Of; number++ {
		if numbers[number] == "" {
			absent = append(absent, fmt.Sprintf("%d/%d", number, run.Shard.Of))
		}
	}
	run.Shard, run.Planned = nil, len(run.Cells)+len(lacking)
	return run, errors.Join(Listed("missing shards", absent), Listed("missing cells", lacking)), nil
}

// sameColumns refuses shards that read different columns. A plan of format 1
// does not list them, but each table that was read does.
func sameColumns(parts []Part) error {
	var first, wanted string
	for _, p := range parts {
		for _, c := range p.Cells {
			if c.File.Reading == "" {
				continue
			}
			_, columns, _ := strings.Cut(c.File.Reading, ",") // the precision may differ by file
			if first == "" {
				first, wanted = p.Name, columns
			}
			if columns != wanted {
				return fmt.Errorf("%s and %s were read with different --column", first, p.Name)
			}
		}
	}
	return nil
}

// Listed returns an error that names the first few, or nil if there are none.
func Listed(what string, names []string) error {
	const most = 10
	switch {
	case len(names) == 0:
		return nil
	case len(names) > most:
		names = append(names[:most:most], fmt.Sprintf("and %d more", len(names)-most))
	}
	return fmt.Errorf("%s: %s", what, strings.Join(names, "; "))
}
