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
// each stream as a difference from the last, and the streams. A long block has
// two sets of streams, which take the rows in turn.
type striped struct {
	code    prefix.Code
	scratch []byte
	ahead   count.Ahead
	// words has each byte's word at the top and its length at the bottom.
	words  [256]uint64
	lookup lookup
}

// A lookup has a word's length and then its byte, for all the bits that start with the word.
type lookup = [2 << longest]byte

// sets is 1 where the lengths of more streams would cost too much.
func sets(block []byte) int { return 1 + min(len(block)>>14, 1) }

func (s *striped) Encode(dst, src []byte) ([]byte, error) {
	s.ahead.Start(src)
	return frame.EncodeBlocks(dst, src, blockSize, s.encodeBlock)
}

func (s *striped) Decode(dst, src []byte) ([]byte, error) {
	return frame.DecodeBlocks(dst, src, blockSize, s.decodeBlock)
}

func (s *striped) encodeBlock(dst, block []byte) []byte {
	w, counts, rows := prefix.Writer{Bytes: dst}, s.ahead.Block(len(block)), len(block)/rowSize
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
	s.scratch = slices.Grow(s.scratch[:0], len(block)*longest/8+4*streams+8)
	out, end, last := s.scratch[:cap(s.scratch)], 0, 0
	for k := range sets(block) * streams {
		size := writeStream(out[end:], block[k*stripe:rows*rowSize], sets(block)*rowSize, &s.words, &s.ahead)
		w.Delta(uint64((size-last)<<1^(size-last)>>63) + 1)
		end, last = end+size, size
	}
	return append(w.Finish(), out[:end]...)
}

// writeStreamPortable codes a stripe at every step.
func writeStreamPortable(out, rows []byte, step int, words *[256]uint64) (size int) {
	var pending, count uint64
	for at := 0; at <= len(rows)-stripe; at += step {
		var group, used uint64
		for _, b := range rows[at : at+stripe] {
			// A sum of entries has the sum of the lengths in its low bits.
			group, used = group|words[b]>>(used&63), used+words[b]
		}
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
	var at [2 * streams]uint64 // in bits
	var size, end uint64
	for k := 0; k < sets(block)*streams && whole > 0; k++ {
		change := r.Delta() - 1
		size += change>>1 ^ -(change & 1)
		at[k], end = 8*end, end+min(size, uint64(len(src)))
	}
	if src = r.Finish(); r.Overrun() || end > uint64(len(src)) || whole > 0 && s.code.Longest() > longest {
		return nil, frame.ErrDamaged
	}
	if rest = src[end:]; whole > 0 {
		// With room for the longest words after the last stream, the rows need no checks.
		if room := int(end) + whole/streams*longest/8 + 8; room > len(src) {
			s.scratch = slices.Grow(s.scratch[:0], room)[:room]
			clear(s.scratch[copy(s.scratch, src):])
			src = s.scratch
		}
		s.fillLookup()
		readRows(block[:whole], src, &at, (sets(block)-1)*streams, &s.lookup)
	}
	return rest, nil
}

func (s *striped) fillLookup() {
	at := 0
	for _, b := range s.code.Sorted {
		length := s.code.Lengths[b]
		entries, four := s.lookup[at:][:2<<(longest-length)], (uint64(b)<<8|uint64(length))*0x0001000100010001
		for at += len(entries); len(entries) >= 32; entries = entries[32:] {
			binary.LittleEndian.PutUint64(entries, four)
			binary.LittleEndian.PutUint64(entries[8:], four)
			binary.LittleEndian.PutUint64(entries[16:], four)
			binary.LittleEndian.PutUint64(entries[24:], four)
		}
		for ; len(entries) >= 8; entries = entries[8:] {
			binary.LittleEndian.PutUint64(entries, four)
		}
		for ; len(entries) >= 2; entries = entries[2:] {
			binary.LittleEndian.PutUint16(entries, uint16(four))
		}
	}
}

// readRowsPortable marks the end of each load with a 1, whose place then tells
// how many bits were used. Every other row takes the streams from other on.
func readRowsPortable(out, src []byte, at *[2 * streams]uint64, other int, table *lookup) {
	for set := 0; len(out) >= rowSize; out, set = out[rowSize:], set^other {
		for k, bit := range at[set:][:streams] {
			next := (binary.BigEndian.Uint64(src[bit>>3:]) | 1) << (bit & 7)
			for i := range stripe {
				entry := next >> (64 - longest) * 2
				out[k*stripe+i], next = table[entry+1], next<<(table[entry]&63)
			}
			at[set+k] = bit&^7 + uint64(bits.TrailingZeros64(next))
		}
	}
}
