// Package weights sends the byte counts of a two-part code, and scales them to a power of two.
package weights

import (
	"math"

	"github.com/entrobench/entrobench/sdk/prefix"
)

// maxRoot allows counts of up to 2⁴⁰.
const maxRoot = 1 << 20

// A Table holds the rounded square root of each byte's count. That is about as
// exact as the count itself can be trusted, and takes half the digits.
type Table [256]uint32

// Set takes 256 counts.
func Set[T uint32 | uint64](t *Table, counts *[256]T) {
	for b, n := range counts {
		if t[b] = uint32(n); n > 1 {
			t[b] = uint32(math.Sqrt(float64(n)) + 0.5)
		}
	}
}

// Write sends the table.
func (t *Table) Write(w *prefix.Writer) { prefix.WriteSparse(w, t[:]) }

// Read is the inverse of Write.
func (t *Table) Read(r *prefix.Reader) {
	clear(t[:])
	prefix.ReadSparse(r, t[:], maxRoot)
}

// A Share is a byte's part of a total.
type Share struct {
	Byte uint8
	Size uint32
}

// Scale returns the shares of the bytes that occur, in 2^width, for a width of 8 to
// 16. Each is at least 1, and a lone byte gets one less than all.
func (t *Table) Scale(into *[256]Share, width int) []Share {
	shares, total := into[:0], uint64(1)<<width
	var sum uint64
	for b, root := range t {
		if root > 0 {
			shares, sum = append(shares, Share{uint8(b), root}), sum+uint64(root)*uint64(root)
		}
	}
	// The rare bytes get 1 each, and the others divide what is left.
	rare, left := sum>>width, total
	for _, s := range shares {
		if weight := uint64(s.Size) * uint64(s.Size); weight <= rare {
			sum, left = sum-weight, left-1
		}
	}
	excess, largest, scale := -int(total), 0, float64(left)/float64(max(sum, 1))
	for i, s := range shares {
		size := uint32(1)
		if weight := uint64(s.Size) * uint64(s.Size); weight > rare {
			size = max(uint32(float64(float64(weight)*scale)+0.5), 1)
		}
		if shares[i].Size, excess = size, excess+int(size); size > shares[largest].Size {
			largest = i
		}
	}
	if len(shares) == 1 {
		excess++
	}
	// Rounding's error goes to the largest share, or what that cannot bear to all in turn.
	if len(shares) > 0 {
		part := min(excess, int(shares[largest].Size)/4)
		shares[largest].Size, excess = uint32(int(shares[largest].Size)-part), excess-part
	}
	for i := 0; excess > 0; i = (i + 1) % len(shares) {
		if shares[i].Size > 1 {
			shares[i].Size--
			excess--
		}
	}
	return shares
}
