// Package suffix sorts the suffixes of a sequence and walks its suffix tree, in
// linear time for any alphabet.
package suffix

import (
	"slices"

	"github.com/entrobench/entrobench/sdk/model"
)

// Sort returns the starts of all suffixes in order. It is SA-IS (Nong, Zhang and
// Chan 2009): a suffix is S-type if it is smaller than the next and else L-type,
// and the order of all follows from that of the valleys, the S-types after an L-type.
func Sort[S model.Symbol](text []S, alphabet int) []int32 {
	order := model.Table[int32](len(text))
	sortInto(order, text, alphabet)
	return order
}

// sortInto needs order to be all zeros.
func sortInto[S model.Symbol](order []int32, text []S, alphabet int) {
	if len(text) < 2 {
		return
	}
	b := newBuckets(text, alphabet)
	valleys := findValleys(text)
	sorted := order[:len(valleys)]
	if len(valleys) > 1 {
		ends := b.ends()
		for _, at := range valleys {
			ends[text[at]]--
			order[ends[text[at]]] = at
		}
		induce(order, text, b, 0)
		gather(order)
		if names, distinct := name(order, text, valleys); distinct < len(names) {
			clear(sorted)
			sortInto(sorted, names, distinct)
			for i, number := range sorted {
				sorted[i] = valleys[number]
			}
		}
		clear(order[len(sorted):])
	} else {
		copy(sorted, valleys)
	}
	ends := b.ends()
	for i, at := range slices.Backward(sorted) {
		order[i] = 0
		ends[text[at]]--
		order[ends[text[at]]] = at
	}
	induce(order, text, b, -1)
}

// buckets are the stretches of the order whose suffixes start with one symbol.
type buckets struct {
	bounds, cursors []int32
}

func newBuckets[S model.Symbol](text []S, alphabet int) buckets {
	bounds := make([]int32, alphabet+1)
	for _, s := range text {
		bounds[int(s)+1]++
	}
	for s := range alphabet {
		bounds[s+1] += bounds[s]
	}
	return buckets{bounds, make([]int32, alphabet)}
}

func (b buckets) starts() []int32 { copy(b.cursors, b.bounds); return b.cursors }
func (b buckets) ends() []int32   { copy(b.cursors, b.bounds[1:]); return b.cursors }

// findValleys has no branch that depends on the text.
func findValleys[S model.Symbol](text []S) []int32 {
	found := make([]int32, len(text)/2+1)
	first := len(found) - 1
	var nextSmaller int32 // 1 if the suffix at i+1 is S-type
	for i := len(text) - 2; i >= 0; i-- {
		smaller := int32(uint32(int32(text[i])-int32(text[i+1])-nextSmaller) >> 31)
		found[first] = int32(i + 1)
		first -= int(nextSmaller &^ smaller)
		nextSmaller = smaller
	}
	return found[first+1:]
}

// induce places the L-types from the valleys, and then the S-types from those.
// An entry is complemented if the suffix before it is an S-type. With keep 0,
// entries are cleared once used, which leaves only the valleys.
func induce[S model.Symbol](order []int32, text []S, b buckets, keep int32) {
	cursors, last := b.starts(), int32(len(text)-1)
	order[cursors[text[last]]] = last ^ (int32(text[last-1])-int32(text[last]))>>31
	cursors[text[last]]++
	for i := range order {
		if at := order[i] - 1; at >= 0 {
			order[i] &= keep
			s := text[at]
			order[cursors[s]] = at ^ (int32(text[max(at-1, 0)])-int32(s))>>31
			cursors[s]++
		}
	}
	cursors = b.ends()
	for i := len(order) - 1; i >= 0; i-- {
		if at := ^order[i] - 1; at >= 0 {
			order[i] = (at + 1) & keep
			s := text[at]
			cursors[s]--
			order[cursors[s]] = at ^ ((int32(text[max(at-1, 0)])-int32(s)-1)&-at)>>31
		}
	}
}

// gather moves the entries that are not 0 to the front.
func gather(order []int32) {
	n := 0
	for _, at := range order {
		order[n] = at
		n += int(uint32(-at) >> 31)
	}
}

// name numbers the pieces of text from each valley to the next, whose starts are
// at the front of order and sorted. It returns the names in the order of the
// text, at the back of order.
func name[S model.Symbol](order []int32, text []S, valleys []int32) (names []int32, distinct int) {
	sorted, byStart := order[:len(valleys)], order[len(valleys):] // valleys are at least 2 apart
	for i, at := range valleys[1:] {
		byStart[valleys[i]/2] = at - valleys[i] + 1
	}
	byStart[valleys[len(valleys)-1]/2] = 0 // the last piece is like no other
	var previous []S
	for _, at := range sorted {
		piece := text[at:][:byStart[at/2]]
		if len(piece) == 0 || !slices.Equal(piece, previous) {
			distinct++
		}
		byStart[at/2], previous = int32(distinct-1), piece
	}
	names = order[len(order)-len(valleys):]
	for i, at := range slices.Backward(valleys) {
		names[i] = byStart[at/2]
	}
	return names, distinct
}
