package prefix

import (
	"math/bits"
	"slices"
)

// Shannon gives each symbol ⌈log₂ 1/p⌉ bits, and a lone symbol 1.
func Shannon(weights []uint64) []uint8 {
	var total uint64
	for _, w := range weights {
		total += w
	}
	return byWeight(weights, func(w uint64) int { return bits.Len64((total - 1) / w) })
}

// Fixed gives each of the D symbols that have a weight ⌈log₂ D⌉ bits, and a lone symbol 1.
func Fixed(weights []uint64) []uint8 {
	var distinct uint64
	for _, w := range weights {
		distinct += min(w, 1)
	}
	return byWeight(weights, func(uint64) int { return bits.Len64(distinct - 1) })
}

func byWeight(weights []uint64, length func(uint64) int) []uint8 {
	lengths := make([]uint8, len(weights))
	for symbol, w := range weights {
		if w > 0 {
			lengths[symbol] = uint8(max(length(w), 1))
		}
	}
	return lengths
}

// A Code is canonical: its words rise with their length, and then with their
// symbol, so the lengths are all that a stream must hold.
type Code struct {
	Lengths []uint8
	// Words holds each symbol's bits, at the top.
	Words []uint64
	// Sorted holds the symbols in the order of their words.
	Sorted []int32

	longest int
	present []int32
	read    []uint8 // the room for lengths that were read
	// starts holds, for each length, its first word and the place of that in Sorted.
	starts [MaxLength + 2]struct {
		word  uint64
		place int
	}
}

// Set makes c the code with these lengths. It reports whether they obey Kraft's inequality.
func (c *Code) Set(lengths []uint8) bool {
	// This scan has no branch on the lengths, and only the symbols that it finds are visited again.
	present, n := slices.Grow(c.present[:0], len(lengths))[:len(lengths)], 0
	for symbol, length := range lengths[:usedLength(lengths)] {
		present[n] = int32(symbol)
		n += int(uint(length)+255) >> 8
	}
	c.present, present = present, present[:n]
	var counts [64]int32
	longest := 0
	for _, symbol := range present {
		counts[lengths[symbol]&63]++
		longest = max(longest, int(lengths[symbol]))
	}
	var word uint64 // in units of the longest word
	place := 0
	for length := 1; length <= longest; length++ {
		if uint64(counts[length]) > (1<<MaxLength-word)>>(MaxLength-length) {
			return false
		}
		c.starts[length].word, c.starts[length].place = word, place
		word, place = word+uint64(counts[length])<<(MaxLength-length), place+int(counts[length])
		counts[length] = 0
	}
	c.starts[longest+1].word, c.longest = word, longest
	c.Lengths, c.Words, c.Sorted = lengths, slices.Grow(c.Words[:0], len(lengths))[:len(lengths)], slices.Grow(c.Sorted[:0], place)[:place]
	for _, symbol := range present {
		length := lengths[symbol]
		start, n := &c.starts[length], counts[length&63]
		c.Words[symbol] = start.word<<(64-MaxLength) + uint64(n)<<((64-length)&63)
		c.Sorted[start.place+int(n)], counts[length&63] = symbol, n+1
	}
	return true
}

// usedLength leaves out most of the zeros at the end, as text has for half of all bytes.
func usedLength[T uint8 | uint32 | uint64](table []T) int {
	for ; len(table) >= 8; table = table[:len(table)-8] {
		if t := (*[8]T)(table[len(table)-8:]); t[0]|t[1]|t[2]|t[3]|t[4]|t[5]|t[6]|t[7] != 0 {
			break
		}
	}
	return len(table)
}

// Longest returns the length of the longest word, or 0 if there is none.
func (c *Code) Longest() int { return c.longest }

// Write writes a symbol's word. A lone symbol takes no bits.
func (c *Code) Write(w *Writer, symbol int) {
	if length := int(c.Lengths[symbol]); len(c.Sorted) > 1 {
		w.Write(c.Words[symbol]>>((64-length)&63), length)
	}
}

// Read is the inverse of Write. Bits that are no word make an overrun.
func (c *Code) Read(r *Reader) int {
	if len(c.Sorted) == 1 {
		return int(c.Sorted[0])
	}
	next := r.Peek() >> (64 - MaxLength)
	for length := 1; length <= c.longest; length++ {
		if start := c.starts[length]; next < c.starts[length+1].word {
			r.At += length
			return int(c.Sorted[start.place+int((next-start.word)>>(MaxLength-length))])
		}
	}
	r.fail()
	return 0
}

// WriteTable writes the lengths as distances from the longest, since most symbols are rare.
func (c *Code) WriteTable(w *Writer) {
	table := append(make([]uint8, 0, 256), c.Lengths...)
	for _, symbol := range c.Sorted {
		table[symbol] = uint8(c.longest) + 1 - table[symbol]
	}
	w.Gamma(uint64(c.longest + 1))
	WriteSparse(w, table)
}

// ReadTable is the inverse of WriteTable, for that many symbols. Lengths that make no code make an overrun.
func (c *Code) ReadTable(r *Reader, symbols int) {
	c.read = append(c.read[:0], make([]uint8, symbols)...)
	table, longest := c.read, uint8(min(r.Gamma()-1, MaxLength))
	if ReadSparse(r, table, longest); r.Overrun() || !c.Set(mirror(table, longest)) {
		c.Set(nil)
		r.fail()
	}
}

func mirror(table []uint8, longest uint8) []uint8 {
	for i, entry := range table[:usedLength(table)] {
		if entry > 0 {
			table[i] = longest + 1 - entry
		}
	}
	return table
}
