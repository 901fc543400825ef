package rans

import (
	"encoding/binary"
	"slices"

	"github.com/entrobench/entrobench/plugins/internal/count"
)

const (
	maxLanes = 64
	// Frequencies add up to 2^width. The vector encoder divides in 32-bit floats,
	// which needs at least minWidth, and an entry has room for maxWidth.
	minWidth, maxWidth = 8, 12
	// A state stays from 2^lowestBit up to 2³¹.
	lowestBit = 15
	// slack is how far vector loads and stores reach past the words that they mean.
	slack = 16
)

type lanes struct {
	states [maxLanes]uint32
	// slots holds the decoder's next index into its table.
	slots        [maxLanes]uint32
	count, width int
	// contexts is 255 at order 1, and else 0.
	contexts uint32
	ahead    count.Ahead // at order 0
}

// encode codes from the end, into the end of room, and returns the words. At
// order 1, data starts with a row that is context only.
func (l *lanes) encode(room, data []byte, table []uint32) []byte {
	for i := range l.states {
		l.states[i] = 1 << lowestBit
	}
	first, whole := l.count&int(l.contexts), len(data)-len(data)%l.count
	end := l.encodePortable(room, data, whole, table)
	if whole > first {
		end = l.encodeRows(room[:end], data[:whole], first, table)
	}
	return room[end:]
}

// encodePortable codes data[first:] and returns where its words start in room.
func (l *lanes) encodePortable(room, data []byte, first int, table []uint32) int {
	end := len(room)
	for i, lane := len(data)-1, (len(data)-1)%l.count; i >= first; i, lane = i-1, lane-1 {
		if lane < 0 {
			lane += l.count
		}
		index := uint32(data[i])
		if l.contexts != 0 {
			index |= uint32(data[i-l.count]) << 8
		}
		x, frequency, start := l.states[lane], table[index]>>16, table[index]&0xffff
		if x >= frequency<<(31-l.width) {
			end -= 2
			binary.LittleEndian.PutUint16(room[end:], uint16(x))
			x >>= 16
		}
		l.states[lane] = x/frequency<<l.width + x%frequency + start
	}
	return end
}

// decode reports whether every lane ended where its encoder began.
func (l *lanes) decode(out, words []byte, table []uint32) bool {
	for i, x := range l.states {
		l.slots[i] = x & (1<<l.width - 1)
	}
	var padded [16 * maxLanes]byte
	for len(out) > 0 {
		// A row takes at most a word for each lane, so this many need no checks.
		rows := (len(words) - slack) / (2 * l.count)
		if rows <= 0 {
			clear(padded[copy(padded[:], words):])
			words = padded[:]
			continue
		}
		if n := min(rows, len(out)/l.count) * l.count; n > 0 {
			out, words = out[n:], words[l.decodeRows(out[:n], words, table):]
		} else {
			out, words = nil, words[l.decodePortable(out, words, table):]
		}
	}
	return !slices.ContainsFunc(l.states[:l.count], func(x uint32) bool { return x != 1<<lowestBit })
}

// decodePortable returns the number of bytes of words that it used.
func (l *lanes) decodePortable(out, words []byte, table []uint32) (used int) {
	for row := range slices.Chunk(out, l.count) {
		for lane := range row {
			entry := table[l.slots[lane]]
			x := entry>>20*(l.states[lane]>>l.width) + entry>>8&0xfff
			if int32(x) < 1<<lowestBit {
				x, used = x<<16|uint32(binary.LittleEndian.Uint16(words[used:])), used+2
			}
			row[lane], l.states[lane], l.slots[lane] = byte(entry), x, entry&l.contexts<<l.width|x&(1<<l.width-1)
		}
	}
	return used
}
