package results

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// An Accuracy is one plugin's error against the true rate, over the seeds of one source.
type Accuracy struct {
	Plugin string `json:"plugin"`
	Source string `json:"source"`
	Seeds  int    `json:"seeds"`
	// Bias is the mean error and RMS its root mean square, in bits per symbol.
	Bias         float64 `json:"bias"`
	RMS          float64 `json:"rms_error"`
	Symbols      int64   `json:"symbols"`
	Undersampled bool    `json:"undersampled,omitempty"`
}

// Accuracies covers the generated sources that have several seeds.
func (d *Dataset) Accuracies() (all []Accuracy) {
	var known []*Cell
	for _, c := range d.Cells {
		if truth := c.File.Truth; truth != nil && truth.Rate != nil && c.BitsPerSymbol() != nil {
			known = append(known, c)
		}
	}
	for _, cells := range GroupBy(known, func(c *Cell) string { return c.File.Truth.Source + "\x00" + c.Plugin.Label }) {
		file := cells[0].File
		a := Accuracy{Plugin: cells[0].Plugin.Label, Source: file.Truth.Source, Seeds: len(cells), Symbols: file.Symbols}
		var errors []float64
		for _, c := range cells {
			errors = append(errors, *c.BitsPerSymbol()-*c.File.Truth.Rate)
			a.Undersampled = a.Undersampled || c.Undersampled
		}
		a.Bias = stat.Mean(errors, nil)
		a.RMS = floats.Norm(errors, 2) / math.Sqrt(float64(a.Seeds))
		if a.Seeds > 1 {
			all = append(all, a)
		}
	}
	return all
}
