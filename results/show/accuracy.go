package show

import (
	"fmt"

	"github.com/entrobench/entrobench/results"
)

// accuracy gives each plugin's error over the seeds of each generated source.
func accuracy(d *results.Dataset) []section {
	s := section{header: []string{"source", "plugin", "seeds", "bias", "rms error", ""}, words: []int{0, 1, 5}}
	last := ""
	for _, a := range d.Accuracies() {
		s.rows = append(s.rows, []string{
			when(a.Source != last, a.Source), a.Plugin, fmt.Sprint(a.Seeds), fmt.Sprintf("%+.4f", a.Bias), fmt.Sprintf("%.4f", a.RMS), when(a.Undersampled, "undersampled"),
		})
		last = a.Source
	}
	if len(s.rows) == 0 {
		return nil
	}
	s.note(true, "errors are in bits/"+d.Kind+", from the entropy rate of each seed's source")
	s.dropEmptyColumns()
	return []section{s}
}
