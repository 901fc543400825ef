package prefixes

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/entrobench/entrobench/plugins/internal/count"
	"github.com/entrobench/entrobench/sdk/frame"
	"github.com/entrobench/entrobench/sdk/prefix"
)

// Finding where one word ends takes the decoder a table lookup, so it keeps
// several streams going at once. A block is cut into rows, and each stream takes
// a stripe of each row: as many bytes as always fit in one 64-bit load.
const (
	blockSize = 128 << 10
	longest   = 11
	stripe    = 5
	streams   = 8
	rowSize   = streams * stripe
)

// A striped block is its table, its bytes past the last whole row, the length of
// each stream as a difference from the last, and the streams.
type striped struct {
	code    prefix.Code
	scratch []byte
	// words has each byte's word at the top and its length at the bottom.
	words [256]uint64
	// lookup has byte<<8 | length for all the bits that start with a byte's word.
	lookup [1 << longest]uint16
}

func (s *striped) Encode(dst, src []byte) ([]byte, error) {
	return frame.EncodeBlocks(dst, src, blockSize, s.encodeBlock)
}

func (s *striped) Decode(dst, src []byte) ([]byte, error) {
	return frame.DecodeBlocks(dst, src, blockSize, s.decodeBlock)
}

func (s *striped) encodeBlock(dst, block []byte) []byte {
	w, counts, rows := prefix.Writer{Bytes: dst}, count.Bytes(block), len(block)/rowSize
	s.code.Set(prefix.Huffman(counts[:], longest))
	s.code.WriteTable(&w)
	for _, b := range block[rows*rowSize:] {
		s.code.Write(&w, int(b))
	}
	if rows == 0 || len(s.code.Sorted) == 1 {
		return w.Finish()
	}
	for _, b := range s.code.Sorted {
		s.words[byte(b)] = s.code.Words[b] | uint64(s.code.Lengths[b])
	}
	s.scratch = slices.Grow(s.scratch[:0], len(block)*longest/8+2*streams+8)
	out, end, last := s.scratch[:cap(s.scratch)], 0, 0
	for k := range streams {
		size := writeStream(out[end:], block[k*stripe:][:(rows-1)*rowSize+stripe], &s.words)
		w.Delta(uint64((size-last)<<1^(size-last)>>63) + 1)
		end, last = end+size, size
	}
	return append(w.Finish(), out[:end]...)
}

// writeStream codes the first stripe of each row.
func writeStream(out, rows []byte, words *[256]uint64) (size int) {
	var pending, count uint64
	for at := 0; at <= len(rows)-stripe; at += rowSize {
		in := (*[stripe]byte)(rows[at:])
		// Sums of entries have the sums of the lengths in their low bits.
		word := words[in[0]]
		group, used := word, word
		word = words[in[1]]
		group, used = group|word>>(used&63), used+word
		word = words[in[2]]
		group, used = group|word>>(used&63), used+word
		word = words[in[3]]
		group, used = group|word>>(used&63), used+word
		word = words[in[4]]
		group, used = group|word>>(used&63), used+word
		pending, count = pending|group&^63>>(count&63), count+used&63
		binary.BigEndian.PutUint64(out[size:size+8], pending)
		size, pending, count = size+int(count>>3), pending<<(count&56), count&7
	}
	return size + int(count+7)>>3
}

func (s *striped) decodeBlock(block, src []byte) (rest []byte, _ error) {
	r, whole := &prefix.Reader{Bytes: src}, len(block)-len(block)%rowSize
	if s.code.ReadTable(r, 256); len(s.code.Sorted) == 1 {
		whole = 0
	}
	for i := whole; i < len(block) && !r.Overrun(); i++ {
		block[i] = byte(s.code.Read(r))
	}
	var starts [streams + 1]uint64 // in bits
	for k, size := 0, uint64(0); k < streams && whole > 0; k++ {
		change := r.Delta() - 1
		size += change>>1 ^ -(change & 1)
		starts[k+1] = starts[k] + 8*min(size, uint64(len(src)))
	}
	if src = r.Finish(); r.Overrun() || starts[streams]/8 > uint64(len(src)) || whole > 0 && s.code.Longest() > longest {
		return nil, frame.ErrDamaged
	}
	if whole > 0 {
		s.fillLookup()
		s.readStreams(block[:whole], src, (*[streams]uint64)(starts[:]))
	}
	return src[starts[streams]/8:], nil
}

func (s *striped) fillLookup() {
	at := 0
	for _, b := range s.code.Sorted {
		length := s.code.Lengths[b]
		entries := s.lookup[at:][:1<<(longest-length)]
		count.Fill(entries, uint16(b)<<8|uint16(length))
		at += len(entries)
	}
}

// readStreams leaves the checks of bounds out of the inner loop: it takes only
// as many rows at a time as cannot run past the end.
func (s *striped) readStreams(out, src []byte, at *[streams]uint64) {
	for len(out) > 0 {
		rows := min(len(out)/rowSize, (8*(len(src)-8)-int(slices.Max(at[:])))/(stripe*longest))
		if rows <= 0 {
			break
		}
		readRows(out[:rows*rowSize], src, at, &s.lookup)
		out = out[rows*rowSize:]
	}
	for k := range streams {
		r := prefix.Reader{Bytes: src, At: int(at[k])}
		for row := k * stripe; row < len(out); row += rowSize {
			next := r.Peek()
			for i := range stripe {
				entry := s.lookup[next>>(64-longest)]
				out[row+i], next, r.At = byte(entry>>8), next<<(entry&63), r.At+int(entry&63)
			}
		}
	}
}

// readRowsPortable marks the end of each load with a 1, whose place then tells how many bits were used.
func readRowsPortable(out, src []byte, at *[streams]uint64, lookup *[1 << longest]uint16) {
	for ; len(out) >= rowSize; out = out[rowSize:] {
		for k := range streams {
			next := (binary.BigEndian.Uint64(src[at[k]>>3:]) | 1) << (at[k] & 7)
			for i := range stripe {
				entry := lookup[next>>(64-longest)]
				out[k*stripe+i], next = byte(entry>>8), next<<(entry&63)
			}
			at[k] = at[k]&^7 + uint64(bits.TrailingZeros64(next))
		}
	}
}
