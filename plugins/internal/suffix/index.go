package suffix

import (
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/model"
	"github.com/entrobench/entrobench/sdk/symbols"
)

// An Index holds all that repeats in a sequence, in 8 bytes a symbol.
type Index struct {
	// Order holds the starts of the suffixes in order.
	Order []int32
	// Shared holds, by start, the length that a suffix shares with the one before it in Order.
	Shared []int32
}

// Of indexes an input, which must have a symbol.
func Of(in *sdk.Input) (Index, error) {
	if in.Kind == symbols.Byte && in.Len <= symbols.MaxLength {
		return New(in.Bytes, 256), nil
	}
	s, err := in.Symbols()
	if err != nil {
		return Index{}, err
	}
	return New(s.IDs, len(s.Names)), nil
}

// New finds the shared lengths in the order of the text, where each is at most
// one less than the last (Kärkkäinen, Manzini and Puglisi 2009).
func New[S model.Symbol](text []S, alphabet int) Index {
	x := Index{Order: Sort(text, alphabet), Shared: model.Table[int32](len(text))}
	before := int32(len(text))
	for _, at := range x.Order {
		x.Shared[at], before = before, at
	}
	length := 0
	for at, before := range x.Shared {
		for limit := len(text) - max(at, int(before)); length < limit && text[at+length] == text[int(before)+length]; {
			length++
		}
		x.Shared[at], length = int32(length), max(length-1, 0)
	}
	return x
}

// Depths returns the shared lengths in the order of the suffixes, and a final 0.
// Each run of depths of at least d is a string of length d and all its occurrences.
func (x Index) Depths() []int32 {
	depths := model.Table[int32](len(x.Order) + 1)
	for i, at := range x.Order {
		depths[i] = x.Shared[at]
	}
	return depths
}
