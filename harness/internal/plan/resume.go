package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/results"
)

// Resume returns the earlier cells that still hold, and the pairs that are left.
// scan sets a file's checksum, and is called only where that decides.
func Resume(pairs []Pair, earlier []*results.Cell, scan func(*dataset.File)) (kept []*results.Cell, left []Pair, _ error) {
	unclaimed := map[results.Key]*results.Cell{}
	for _, c := range earlier {
		unclaimed[c.Key()] = c
	}
	for _, p := range pairs {
		old := unclaimed[p.Key()]
		delete(unclaimed, p.Key())
		if old != nil && old.Status == results.OK && p.Plugin.Unusable != nil {
			return nil, nil, fmt.Errorf("%s has results, and cannot run here: %w", p.Plugin.Label, p.Plugin.Unusable)
		}
		if old == nil || !holds(old, p, scan) {
			left = append(left, p)
			continue
		}
		old.Plugin, old.File = p.Plugin.Plugin, &p.File.File
		kept = append(kept, old)
	}
	var lost []string
	for key := range unclaimed {
		lost = append(lost, key.String())
	}
	slices.Sort(lost)
	return kept, left, results.Listed("it has cells that this command lacks, which would be lost", lost)
}

// holds reports whether an earlier cell can stand for the pair. A failed one is
// measured again, since what ended the run may have failed it.
func holds(old *results.Cell, p Pair, scan func(*dataset.File)) bool {
	if old.Status == results.Failed || old.Interrupted {
		return false
	}
	if old.Plugin.Spec != p.Plugin.Spec || !old.Plugin.SameCode(p.Plugin.Plugin) {
		return false
	}
	// A trained dictionary depends on the other files too.
	if old.Dictionary != nil && *old.Dictionary != *cmp.Or(p.Plugin.Dictionary, &results.Dictionary{}) {
		return false
	}
	scan(p.File)
	return old.File.Same(&p.File.File)
}
