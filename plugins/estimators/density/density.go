// Package density codes reals by the mass that a fitted density gives their cells.
package density

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/entrobench/entrobench/plugins/internal/universal"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/symbols"
)

func familyNames() (names []string) {
	for _, f := range families {
		names = append(names, f.name)
	}
	return names
}

// Density fits each column on its own, except that gaussian lets a column depend on those before it.
var Density = sdk.Estimator{
	Name: "density",
	Doc:  "bits per real under a density, its parameters included (upper bound)",
	Params: []sdk.Param{
		sdk.Choice("model", append(familyNames(), "universal"), "the family to fit"),
		sdk.List("edges", "", "for piecewise, given bins: [0;0.5;2]"),
		sdk.List("heights", "", "the density in each given bin, up to a factor; by default, fitted"),
	},
	New: func(p sdk.Params) (sdk.Measure, error) {
		m := &measure{model: p.Text("model"), edges: p.List("edges")}
		for _, text := range p.List("heights") {
			height, err := strconv.ParseFloat(text, 64)
			if m.heights = append(m.heights, height); err != nil || !(height > 0 && height < 1e100) {
				return nil, fmt.Errorf("heights: %q is not a positive number", text)
			}
		}
		switch {
		case len(m.edges) > 0 && m.model != "piecewise" && (m.model != "uniform" || len(m.edges) > 2):
			return nil, errors.New("edges are for model=piecewise, or two of them for model=uniform")
		case len(m.edges) == 1 || len(m.heights) > 0 && len(m.heights) != len(m.edges)-1:
			return nil, errors.New("needs two edges or more, and one height fewer")
		}
		return m, nil
	},
}

type measure struct {
	model   string
	edges   []string
	heights []float64
}

func (m *measure) Estimate(in *sdk.Input) (e sdk.Estimate, _ error) {
	if in.Table == nil {
		return e, sdk.Skip("needs --symbols number")
	}
	var before [][]int64
	var modelBits, bits float64
	for column := range in.Table.Columns {
		cells := in.Table.Column(column)
		own, data, err := m.column(in.Table, cells)
		if err != nil {
			return e, err
		}
		if m.model == "gaussian" && column > 0 {
			if joint, rest := regress(before, cells); joint+rest < own+data {
				own, data = joint, rest
			}
			own++ // which of the two
		}
		before, modelBits, bits = append(before, cells), modelBits+own, bits+data
	}
	n := float64(in.Len)
	return sdk.Estimate{BitsPerSymbol: (modelBits + bits) / n, Bound: true, Values: map[string]float64{
		"model_bits": modelBits, "data_bits": bits, "differential": bits/n - float64(in.Table.Places)*math.Log2(10),
	}}, nil
}

func (m *measure) column(t *symbols.Table, cells []int64) (model, data float64, _ error) {
	switch {
	case len(m.edges) > 0:
		return m.given(t, cells)
	case m.model == "universal":
		return 0, paramBits(cells), nil
	}
	f := families[slices.Index(familyNames(), m.model)]
	params := f.fit(cells)
	return paramBits(params), dataBits(f.law(params), cells), nil
}

// given pays for the number and the places of any outliers, and for each in the universal code.
func (m *measure) given(t *symbols.Table, cells []int64) (model, data float64, err error) {
	edges := make([]int64, len(m.edges))
	for i, text := range m.edges {
		if edges[i], err = t.Cell(text); err != nil {
			return 0, 0, fmt.Errorf("edges: %w", err)
		}
		if i > 0 && edges[i] <= edges[i-1] {
			return 0, 0, fmt.Errorf("edges must rise by at least the precision, %s", t.Precision())
		}
	}
	var inside, outliers []int64
	weights := make([]float64, len(edges)-1)
	for _, cell := range cells {
		if i := (&bins{edges: edges}).find(cell); i >= 0 && i < len(weights) {
			inside, weights[i] = append(inside, cell), weights[i]+1
		} else {
			outliers = append(outliers, cell)
		}
	}
	model = universal.Bits(uint64(len(outliers) + 1))
	if m.heights == nil {
		model += universal.Choose(len(inside)+len(weights)-1, len(weights)-1)
	}
	for i, height := range m.heights {
		weights[i] = height * float64(edges[i+1]-edges[i])
	}
	return model, dataBits(weighBins(edges, weights), inside) + universal.Choose(len(cells), len(outliers)) + paramBits(outliers), nil
}
