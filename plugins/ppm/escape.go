package ppm

import (
	"math/bits"

	"github.com/entrobench/entrobench/sdk/arith"
	"github.com/entrobench/entrobench/sdk/model"
)

// An escaper learns how often contexts of one kind lack the next symbol. The
// log-odds are a sum of weights, each picked by a clue about the context, so
// what it learns from one context carries over to all that share a clue.
type escaper struct {
	weights [len(clues{})][1 << 10]int32
	seen    int32
}

// Each clue is below 1024.
type clues [4]uint32

// code codes whether the symbol escapes. prior is a first guess at the log-odds.
func (e *escaper) code(c *arith.Coder, prior int32, k *clues, escapes int) int {
	w := &e.weights
	a, b, d, f := &w[0][k[0]&1023], &w[1][k[1]&1023], &w[2][k[2]&1023], &w[3][k[3]&1023]
	p := model.Squash(prior + (*a+*b+*d+*f)>>12)
	escapes = c.Bit(uint32(p), escapes)
	// Learn fast at first, and then steadily.
	e.seen = min(e.seen+1, 1<<20)
	rate := min(max(2368-128*int32(bits.Len32(uint32(e.seen))), 282), 1600)
	step := ((int32(escapes)<<16-p)*rate + 1<<9) >> 10 // rounded, so that a sure weight stops
	*a, *b, *d, *f = *a+step, *b+step, *d+step, *f+step
	return escapes
}

// streaks holds the chance of an escape from a long streak, less firstChance, by
// its length, the latest escapes and the kind of symbol.
type streaks [16][16][4]int32

const firstChance = 1 << 26 // out of 2³¹

func (s *streaks) code(c *arith.Coder, count, history uint32, expected, symbol int) (escapes bool) {
	recent := history&3 | min(history&0xfc, 1)<<2 | min(history>>8, 1)<<3
	lean, bit := &s[count>>4&15][recent&15][expected>>5&3], 0
	if symbol != expected {
		bit = 1
	}
	chance := *lean + firstChance
	bit = c.Bit(uint32(chance>>15)|1, bit)
	*lean += (int32(bit)*(1<<31-1) - chance) >> 7
	return bit == 1
}

// grades puts numbers in 16 classes, which widen as the numbers grow.
var grades = func() (table [256]uint8) {
	for i := range table {
		for _, start := range []int{1, 2, 3, 4, 5, 6, 8, 11, 15, 21, 30, 45, 70, 120, 200} {
			if i >= start {
				table[i]++
			}
		}
	}
	return table
}()

func grade(n uint32) uint32 { return uint32(grades[min(n, 255)]) }

// logOf returns 256 ln n, near enough for a prior.
func logOf(n uint32) int32 {
	whole := bits.Len32(n) - 1
	return int32(uint32(whole)<<8+n<<8>>whole-256) * 177 >> 8
}
