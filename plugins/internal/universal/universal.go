// Package universal gives the lengths of codes for numbers of no known range.
package universal

import (
	"math"

	"gonum.org/v1/gonum/stat/combin"
)

// Bits is the length of Rissanen's (1983) code for a whole number from 1.
func Bits(n uint64) float64 {
	bits := math.Log2(2.865064)
	for term := math.Log2(float64(n)); term > 0; term = math.Log2(term) {
		bits += term
	}
	return bits
}

// Signed numbers 0, −1, 1, −2 and so on from 1.
func Signed(n int64) float64 { return Bits(uint64(n<<1^n>>63) + 1) }

// Choose returns log₂ of the number of ways to pick k of n.
func Choose(n, k int) float64 {
	return combin.LogGeneralizedBinomial(float64(n), float64(k)) / math.Ln2
}
