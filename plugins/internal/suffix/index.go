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

// Leaves yields each suffix's start, in order, and the length that it shares with
// the next, or 0. Each run of lengths of at least d is a string of length d and
// all its occurrences. Shared may be overwritten for the starts that were yielded.
func (x Index) Leaves(yield func(start, depth int32) bool) {
	var depths [1024]int32 // fetched together, so that their cache misses overlap
	for from := 0; from < len(x.Order); from += len(depths) {
		starts := x.Order[from:min(from+len(depths), len(x.Order))]
		clear(depths[:])
		for i, next := range x.Order[from+1 : min(from+1+len(depths), len(x.Order))] {
			depths[i] = x.Shared[next]
		}
		for i, start := range starts {
			if !yield(start, depths[i]) {
				return
			}
		}
	}
}
