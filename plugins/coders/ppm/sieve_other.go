//go:build !amd64 || noasm

package ppm

import "github.com/entrobench/entrobench/sdk/model"

func sift[S model.Symbol](s *sieve, symbols []S, counts *[maxEntries]uint8, ruledOut []S, symbol int) (place, open int) {
	return siftPortable(s, symbols, counts, ruledOut, symbol)
}

func locate(s *sieve, target uint32) int { return locatePortable(s, target) }
