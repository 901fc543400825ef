package sdk

import (
	"github.com/entrobench/entrobench/sdk/model"
	"github.com/entrobench/entrobench/sdk/symbols"
)

// A Model describes a predictor, which is served both as an arithmetic coder
// and, with role=estimator, as its log-loss. Only Name and New are required.
type Model struct {
	Name    string
	Doc     string // one line
	Version string
	Params  []Param
	// MaxInput is the most bytes that the model takes. Larger inputs are skipped.
	MaxInput int64
	// New is called for each input.
	New func(Params, model.Shape) (model.Model, error)
}

func (m Model) offers() []offer { return append(m.Encoder().offers(), m.Estimator().offers()...) }

// Maker returns what makes the model with these parameters.
func (m Model) Maker(p Params) model.Maker {
	return func(s model.Shape) (model.Model, error) { return m.New(p, s) }
}

// Encoder returns the model as a coder of bytes.
func (m Model) Encoder() Encoder {
	return Encoder{
		Name: m.Name, Doc: m.Doc, Version: m.Version, Params: m.Params, MaxInput: m.MaxInput,
		New: func(p Params) (Codec, error) { return ModelCodec(m.Maker(p)), nil },
	}
}

// A ModelCodec codes each input's bytes with a fresh model.
type ModelCodec model.Maker

// Encode implements Codec.
func (c ModelCodec) Encode(dst, src []byte) ([]byte, error) {
	return model.Encode(dst, src, 256, model.Maker(c))
}

// Decode implements Codec.
func (c ModelCodec) Decode(dst, src []byte) ([]byte, error) {
	return model.Decode(dst, src, 256, model.Maker(c))
}

// Estimator returns the model as an estimator of any kind of symbol.
func (m Model) Estimator() Estimator {
	return Estimator{
		Name: m.Name, Doc: "the log-loss of the model " + m.Name + " (upper bound)", Version: m.Version, Params: m.Params, MaxInput: m.MaxInput,
		New: func(p Params) (Measure, error) {
			return MeasureFunc(func(in *Input) (Estimate, error) {
				bits, err := in.Cost(m.Maker(p))
				return Estimate{BitsPerSymbol: bits / float64(in.Len), Bound: true}, err
			}), nil
		},
	}
}

// Cost returns a fresh model's log-loss on the input, in bits. Bytes keep their
// values and an alphabet of 256, so that the figure is that of the coder.
func (in *Input) Cost(fresh model.Maker) (float64, error) {
	if in.Kind == symbols.Byte {
		return cost(fresh, in.Bytes, 256)
	}
	s, err := in.Symbols()
	if err != nil {
		return 0, err
	}
	return cost(fresh, s.IDs, len(s.Names))
}

func cost[S model.Symbol](fresh model.Maker, sequence []S, alphabet int) (float64, error) {
	m, err := fresh(model.Shape{Alphabet: alphabet, Length: len(sequence)})
	if err != nil {
		return 0, err
	}
	return model.Cost(m, sequence), nil
}
