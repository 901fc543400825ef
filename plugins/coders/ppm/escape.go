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
	weights [4]weights
	// The rate falls each time that the wait is over, and the waits double.
	slowed, wait int32
}

type weights = [1 << 12]int32

// code codes whether the symbol escapes. Only 12 bits of each clue count.
func (e *escaper) code(c *arith.Coder, k0, k1, k2, k3 uint32, escapes int) int {
	w := &e.weights
	k0, k1, k2, k3 = k0&4095, k1&4095, k2&4095, k3&4095
	p := model.Squash((w[0][k0] + w[1][k1] + w[2][k2] + w[3][k3]) >> 12)
	escapes = c.Bit(uint32(p), escapes)
	if e.wait--; e.wait < 0 {
		e.slowed = min(e.slowed+1, 10)
		e.wait = 32 << e.slowed
	}
	step := ((int32(escapes)<<16-p)*(1700-128*e.slowed) + 1<<9) >> 10 // rounded, so that a sure weight stops
	w[0][k0] += step
	w[1][k1] += step
	w[2][k2] += step
	w[3][k3] += step
	return escapes
}

// Priors are the first weights for the first clue: the odds of an escape are about
// those of the number of symbols against their occurrences.
var lonePriors, priors = func() (lone, others [often << 4]int32) {
	for k := range uint32(len(lone)) {
		lone[k] = (logOf(step) - logOf(max(k>>4, 1))) << 12
		others[k] = (logOf(step*max(gradeStarts[k>>4&15], 1)) - logOf(4*gradeStarts[k&15]+2)) << 12
	}
	return lone, others
}()

// streaks holds the chance of an escape from a long streak, less firstChance, by
// its length, the latest escapes and the kind of symbol.
type streaks [16][16][4]int32

const firstChance = 1 << 26 // out of 2³¹

func (s *streaks) code(c *arith.Coder, count, history, expected uint32, bit int) int {
	recent := history&3 | nonzero(history&0xfc)<<2 | nonzero(history>>8)<<3
	lean := &s[count>>4&15][recent&15][expected>>5&3]
	chance := *lean + firstChance
	bit = c.Bit(uint32(chance>>15)|1, bit)
	*lean += (int32(bit)*(1<<31-1) - chance) >> 7
	return bit
}

// Grades put numbers in 16 classes, which widen as the numbers grow.
var gradeStarts = [16]uint32{0, 1, 2, 3, 4, 5, 6, 8, 11, 15, 21, 30, 45, 70, 120, 200}

var grades = func() (table [1 << 14]uint8) {
	for grade, start := range gradeStarts {
		table[start] = uint8(grade)
	}
	for n := 1; n < len(table); n++ {
		table[n] = max(table[n], table[n-1])
	}
	return table
}()

func grade(n uint32) uint32 { return uint32(grades[n%uint32(len(grades))]) }

// nonzero is min(n, 1) for n up to 2³¹. Go compiles a min that feeds an index to a branch, which is often mispredicted.
func nonzero(n uint32) uint32 { return -n >> 31 }

// logOf returns 256 ln n, near enough for a prior.
func logOf(n uint32) int32 {
	whole := bits.Len32(n) - 1
	return int32(uint32(whole)<<8+n<<8>>whole-256) * 177 >> 8
}
