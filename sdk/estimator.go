package sdk

import (
	"bytes"
	"sync"

	"github.com/entrobench/entrobench/sdk/symbols"
	"github.com/entrobench/entrobench/sdk/wire"
)

// An Estimator describes a way to measure the information in an input. Only
// Name and New are required.
type Estimator struct {
	Name    string
	Doc     string // one line
	Version string
	Params  []Param
	// MaxInput is the most bytes that Estimate takes. Larger inputs are skipped.
	MaxInput int64
	New      func(Params) (Measure, error)
}

// A Measure makes estimates. It is never given an input without symbols.
type Measure interface {
	Estimate(in *Input) (Estimate, error)
}

// MeasureFunc makes a function a Measure.
type MeasureFunc func(in *Input) (Estimate, error)

// Estimate calls f.
func (f MeasureFunc) Estimate(in *Input) (Estimate, error) { return f(in) }

// An Estimate is what a Measure found.
type Estimate struct {
	BitsPerSymbol float64
	// NoRate says that the result is in Values alone.
	NoRate bool
	// Bound says that BitsPerSymbol is the length of a real code, with all that
	// a decoder needs paid for. Anything else may fall below the entropy.
	Bound bool
	// Conditional says that the code needs other data too, or covers only part of
	// the input. Coders are not measured against such a bound.
	Conditional bool
	// Undersampled says that the input is too short for the figure to stand for
	// its source. Such a figure is never shown as a limit.
	Undersampled bool
	Values       map[string]float64
	Details      any // anything else that encoding/json can write
	Notes        []string
}

// An Input is a file and its symbols. A Measure must not change it.
type Input struct {
	Bytes []byte
	Kind  symbols.Kind
	// Len is the number of symbols.
	Len int

	// Table holds the reals and their precision, for the kind Number.
	Table *symbols.Table

	layout   symbols.Layout
	sequence func() symbols.Sequence
}

// Like cuts other data into symbols in the same way.
func (in *Input) Like(data []byte) (*Input, error) {
	layout := in.layout
	if in.Table != nil {
		layout.Precision = in.Table.Precision()
	}
	return NewInput(data, in.Kind, layout)
}

// Needs returns a Skip if the input has fewer than n symbols.
func (in *Input) Needs(n int) error {
	if in.Len < n {
		return Skip("needs at least %d symbols, and the input has %d", n, in.Len)
	}
	return nil
}

// NewInput cuts data into symbols. Only the kind Number has a layout.
func NewInput(data []byte, kind symbols.Kind, layout symbols.Layout) (_ *Input, err error) {
	in := &Input{Bytes: data, Kind: kind, Len: len(data), layout: layout}
	switch kind {
	case symbols.Number:
		if in.Table, err = layout.Read(data); err != nil {
			return nil, err
		}
		in.Len, in.sequence = in.Table.Len(), sync.OnceValue(in.Table.Sequence)
	case symbols.Byte:
		in.sequence = sync.OnceValue(func() symbols.Sequence { return symbols.FromBytes(data) })
	case symbols.Bit:
		in.Len *= 8
		in.sequence = sync.OnceValue(func() symbols.Sequence { return symbols.FromBits(data) })
	default:
		s, err := symbols.FromText(bytes.NewReader(data), kind)
		if err != nil {
			return nil, err
		}
		in.Len, in.sequence = len(s.IDs), func() symbols.Sequence { return s }
	}
	return in, nil
}

// Symbols returns the input as numbers, at four bytes a symbol. For bytes and
// bits the work is done on first use, so a Measure that reads Bytes saves it.
// The error skips an input that is too long.
func (in *Input) Symbols() (symbols.Sequence, error) {
	if in.Len > symbols.MaxLength {
		return symbols.Sequence{}, Skip("%v", symbols.ErrTooLong)
	}
	return in.sequence(), nil
}

func (e Estimator) offers() []offer {
	return []offer{{
		Offer: &wire.Offer{
			Name: e.Name, Doc: e.Doc, Version: e.Version, Params: wire.Declare(e.Params),
			MaxInput: e.MaxInput, Estimator: true,
		},
		open: func(p Params) (any, error) { return e.New(p) },
	}}
}
