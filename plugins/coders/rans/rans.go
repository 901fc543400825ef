// Package rans is static range ANS (Duda 2013), in lanes that a vector unit can
// step together. Byte i of a block belongs to lane i mod lanes, and all lanes
// share one stream of 16-bit words.
package rans

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/entrobench/entrobench/plugins/internal/weights"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/frame"
	"github.com/entrobench/entrobench/sdk/prefix"
)

// RANS has a table for each block and, at order 1, for each byte before.
var RANS = sdk.Encoder{
	Name:   "rans",
	Doc:    "static range ANS",
	Params: []sdk.Param{sdk.Int("order", 0, 0, 1, "bytes of context")},
	New:    func(p sdk.Params) (sdk.Codec, error) { return &codec{order: p.Int("order")}, nil },
}

// An order-0 block fits the cache between counting and coding. One of order 1 has 256 tables to pay for.
var blockSizes = [2]int{512 << 10, 16 << 20}

// A block is the width of its frequencies, its tables, each lane's state, and its words.
type codec struct {
	order int
	lanes lanes
	// encoding has frequency<<16 | start, by context<<8 | byte. Before that it holds the counts.
	encoding []uint32
	// decoding has frequency<<20 | (slot−start)<<8 | byte, by context<<width | slot.
	decoding    []uint32
	words, rows []byte
}

func (c *codec) Encode(dst, src []byte) ([]byte, error) {
	c.lanes.ahead.Start(src)
	return frame.EncodeBlocks(dst, src, blockSizes[c.order], c.encodeBlock)
}

func (c *codec) Decode(dst, src []byte) ([]byte, error) {
	return frame.DecodeBlocks(dst, src, blockSizes[c.order], c.decodeBlock)
}

func sized[T any](buffer *[]T, n int) []T {
	*buffer = slices.Grow((*buffer)[:0], n)[:n]
	return *buffer
}

// start sets up the lanes for n bytes. Each costs three bytes, so a short block has fewer.
func (c *codec) start(n, width int) *lanes {
	l := &c.lanes
	l.count, l.width, l.contexts = 8, width, uint32(255*c.order)
	if n >= 1<<10 {
		l.count = min(max(n>>13, 4), maxLanes/8) * 8
	}
	return l
}

func (c *codec) encodeBlock(dst, block []byte) []byte {
	l, tables := c.start(len(block), 0), sized(&c.encoding, 256<<(8*c.order))
	present := [256]uint8{1}
	if c.order == 0 {
		for b, n := range l.ahead.Block(len(block)) {
			tables[b] = uint32(n)
		}
	} else {
		rows := sized(&c.rows, l.count+len(block))
		clear(rows[:l.count])
		deal(rows[l.count:], block, l.count, false)
		block, present = rows, countPairs((*[1 << 16]uint32)(tables), rows, l.count)
	}
	l.width = widthFor(len(block), present[:])
	w := prefix.Writer{Bytes: dst}
	w.Write(uint64(l.width-minWidth), 3)
	if c.order == 1 {
		prefix.WriteSparse(&w, present[:])
	}
	var table weights.Table
	var shares [256]weights.Share
	for context, used := range present {
		if used == 0 {
			continue
		}
		own, start := (*[256]uint32)(tables[context<<8:]), uint32(0)
		weights.Set(&table, own)
		table.Write(&w)
		for _, s := range table.Scale(&shares, l.width) {
			own[s.Byte], start = s.Size<<16|start, start+s.Size
		}
	}
	words := l.encode(sized(&c.words, len(block)*maxWidth/8+2*maxLanes+slack), block, tables)
	for _, x := range l.states[:l.count] {
		// A state's first digit is as likely to stand in any of its 16 places.
		digits := bits.Len32(x) - 1
		w.Write(uint64(digits-lowestBit)<<digits|uint64(x)&^(1<<digits), 4+digits)
	}
	for context, used := range present {
		if used != 0 {
			clear(tables[context<<8:][:256])
		}
	}
	return frame.AppendPart(w.Finish(), words)
}

// countPairs counts each byte after the one before it in its lane, and marks the contexts that occur.
func countPairs(counts *[1 << 16]uint32, rows []byte, lanes int) (present [256]uint8) {
	before, now := rows[:len(rows)-lanes], rows[lanes:]
	for ; len(now) >= 4 && len(before) >= 4; before, now = before[4:], now[4:] {
		counts[int(before[0])<<8|int(now[0])]++
		counts[int(before[1])<<8|int(now[1])]++
		counts[int(before[2])<<8|int(now[2])]++
		counts[int(before[3])<<8|int(now[3])]++
	}
	for i, b := range now {
		counts[int(before[i])<<8|int(b)]++
	}
	for context := range present {
		if *(*[256]uint32)(counts[context<<8:]) != [256]uint32{} {
			present[context] = 1
		}
	}
	return present
}

// widthFor keeps the decoder's tables no larger than the data can repay.
func widthFor(n int, present []uint8) int {
	return min(max(bits.Len(uint(n/bytes.Count(present, []byte{1})))-2, minWidth), maxWidth)
}

func (c *codec) decodeBlock(block, src []byte) (rest []byte, _ error) {
	r := &prefix.Reader{Bytes: src}
	l := c.start(len(block), min(minWidth+int(r.Read(3)), maxWidth))
	tables, present := sized(&c.decoding, 1<<(l.width+8*c.order)+8), [256]uint8{1}
	if c.order == 1 {
		present[0] = 0
		prefix.ReadSparse(r, present[:], 1)
	}
	var table weights.Table
	var shares [256]weights.Share
	for context, used := range present {
		if used == 0 {
			continue
		}
		if table.Read(r); r.Overrun() {
			break
		}
		fillSlots(tables[context<<l.width:][:1<<l.width], table.Scale(&shares, l.width))
	}
	for i := range l.count {
		digits := lowestBit + int(r.Read(4))
		l.states[i] = 1<<digits | uint32(r.Read(digits))
	}
	words, rest, err := frame.Part(r.Finish())
	if err != nil || r.Overrun() {
		return nil, frame.ErrDamaged
	}
	rows := block
	if c.order == 1 {
		rows = sized(&c.rows, len(block))
	}
	if !l.decode(rows, words, tables) {
		return nil, frame.ErrDamaged
	}
	if c.order == 1 {
		deal(rows, block, l.count, true)
	}
	return rest, nil
}

func fillSlots(slots []uint32, shares []weights.Share) {
	for _, s := range shares {
		own, entry := slots[:s.Size], s.Size<<20|uint32(s.Byte)
		for slots = slots[s.Size:]; len(own) >= 4; own, entry = own[4:], entry+4<<8 {
			own[0], own[1], own[2], own[3] = entry, entry+1<<8, entry+2<<8, entry+3<<8
		}
		for i := range own {
			own[i] = entry + uint32(i)<<8
		}
	}
}
