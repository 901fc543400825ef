// Package count numbers and counts the patterns in a sequence, for alphabets
// of any size. A pattern is known by a dense ID, so a table of counts is a slice.
package count

// Classes gives each position of a sequence an ID below Size. Equal patterns
// have equal IDs.
type Classes struct {
	IDs  []int32
	Size int
}

// Counts returns how often each ID occurs.
func (c Classes) Counts() []int32 {
	counts := make([]int32, c.Size)
	for _, id := range c.IDs {
		counts[id]++
	}
	return counts
}

// Slice keeps the positions from lo up to hi.
func (c Classes) Slice(lo, hi int) Classes { return Classes{c.IDs[lo:hi], c.Size} }

// Pairs classifies (a[i], b[i+lag]), for each i at which both exist, in linear time.
func Pairs(a, b Classes, lag int) Classes {
	n := max(0, min(len(a.IDs), len(b.IDs)-lag))
	if n == 0 {
		return Classes{}
	}
	a, b = a.Slice(0, n), b.Slice(lag, lag+n)
	if int64(a.Size)*int64(b.Size) <= int64(max(n, 1<<16)) {
		return pairsByTable(a, b)
	}
	return pairsBySort(a, b)
}

func pairsByTable(a, b Classes) Classes {
	out := Classes{IDs: make([]int32, len(a.IDs))}
	table := make([]int32, a.Size*b.Size) // ID+1
	for i, first := range a.IDs {
		slot := &table[int(first)*b.Size+int(b.IDs[i])]
		if *slot == 0 {
			out.Size++
			*slot = int32(out.Size)
		}
		out.IDs[i] = *slot - 1
	}
	return out
}

// pairsBySort visits the positions in order of a, so that one row of the table
// of pairs is all it needs at a time.
func pairsBySort(a, b Classes) Classes {
	ends := a.Counts()
	var sum int32
	for id, count := range ends {
		ends[id], sum = sum, sum+count
	}
	order := make([]int32, len(a.IDs))
	for i, id := range a.IDs {
		order[ends[id]] = int32(i)
		ends[id]++
	}
	out := Classes{IDs: make([]int32, len(a.IDs))}
	row := make([]int32, b.Size) // ID+1; stale if it was given before this row
	var start int32
	for _, end := range ends {
		before := int32(out.Size)
		for _, i := range order[start:end] {
			slot := &row[b.IDs[i]]
			if *slot <= before {
				out.Size++
				*slot = int32(out.Size)
			}
			out.IDs[i] = *slot - 1
		}
		start = end
	}
	return out
}

// Grams classifies the window of k symbols at each position, in log k steps.
// With k = 0 there is one empty window more than there are symbols.
func Grams(x Classes, k int) Classes {
	switch k {
	case 0:
		return Classes{IDs: make([]int32, len(x.IDs)+1), Size: 1}
	case 1:
		return x
	}
	// Two windows that overlap, if k is odd, cover the longer one.
	half := Grams(x, (k+1)/2)
	return Pairs(half, half, k/2)
}

// Blocks classifies the non-overlapping windows of k symbols.
func Blocks(x Classes, k int) Classes {
	windows := Grams(x, k)
	blocks := Classes{IDs: make([]int32, len(x.IDs)/k), Size: windows.Size}
	for i := range blocks.IDs {
		blocks.IDs[i] = windows.IDs[i*k]
	}
	return blocks
}
