package cm

import (
	"math/bits"

	"github.com/entrobench/entrobench/sdk/model"
)

const (
	maxContexts = 10
	maxLetters  = 3
)

// A past sums up the symbols so far.
type past struct {
	// contexts[0] is the match model's. The lower levels use only the first few.
	contexts [maxContexts]uint64
	recent   uint64 // the latest symbols, packed
	column   uint64

	// The rest is kept for text only.
	flowing             uint64 // as recent, with a space for each line break
	word, last, earlier uint64 // hashes, of this word so far and of the two before
	letters             int    // in this word so far, up to maxLetters
	classes             uint32 // of the latest characters, 3 bits each
	quoted              uint32
}

// A reading is a way to make contexts of symbols: as text, or as anything else.
type reading struct {
	text  bool
	bytes bool
	// unspaced text is mostly in characters of three bytes, whose scripts seldom mark their words.
	unspaced bool
	shift    int // the bits that a symbol has in past.recent
	// followers holds the last two symbols that came after each 16 bits of the past.
	followers [1 << 16]uint16
}

func (r *reading) start(s model.Shape) {
	r.bytes = s.Alphabet == 256
	r.text, r.shift = r.bytes, min(1<<bits.Len(uint(max(s.Width(), 1)-1)), 16)
}

// adapt takes bytes for text unless over one in 16 is a control code below tab.
func (r *reading) adapt(sample []uint32) {
	controls, wide := 0, 0
	for _, symbol := range sample {
		if symbol < '\t' {
			controls++
		} else if symbol >= 0xe0 {
			wide++
		}
	}
	r.text, r.unspaced = r.bytes && controls <= len(sample)/16, wide > len(sample)/6
	clear(r.followers[:])
}

func (r *reading) place(p *past) uint16 {
	if r.text {
		return uint16(uint32(p.recent) * 0x9e3779b1 >> 16)
	}
	return uint16(p.recent)
}

// follower is a guess at the next symbol.
func (r *reading) follower(p *past) int { return int(byte(r.followers[r.place(p)])) }

func (r *reading) learn(p *past, symbol int) {
	f := &r.followers[r.place(p)]
	*f = *f<<8 | uint16(byte(symbol))
}

// advance sets next to what p becomes with one more symbol.
func (r *reading) advance(next, p *past, symbol int) {
	s := uint64(symbol)
	next.recent, next.column = p.recent<<(r.shift&63)|s&0xffff, p.column+1
	if r.text {
		if next.read(p, byte(symbol)); r.unspaced {
			c := &next.contexts
			c[3], c[4], c[6] = next.recent&(1<<48-1), next.recent, c[3] // orders 6 and 8 in place of the last word and the classes
		}
		return
	}
	recent, c := next.recent, &next.contexts
	c[1] = recent & 0xffff                                      // order 2, in bytes
	c[2] = recent & (1<<48 - 1)                                 // order 6
	c[3] = recent & 0xffff0000                                  // two bytes, skipping two
	c[4] = recent & 0xffffff                                    // order 3
	c[5] = 0                                                    // order 0
	c[6] = uint64(r.followers[uint16(recent)])<<8 | recent&0xff // what came here before
	c[7] = recent&0xff000000 | next.column&3                    // the same byte of the last 32-bit number
	c[8] = recent & 0xff                                        // order 1
	c[9] = recent & 0xffff00                                    // two bytes, skipping one
	if !r.bytes {
		c[3], c[7], c[8] = recent&0xffffffff, recent&0xff, recent // other symbols have no fields, so orders 4, 1 and 8
	}
}

// golden is 2⁶⁴ over the golden ratio, which spreads what it multiplies.
const golden = 0x9e3779b97f4a7c15

func hash(x uint64) uint64 {
	x *= golden
	return x ^ x>>29
}
