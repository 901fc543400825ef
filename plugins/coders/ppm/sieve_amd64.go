//go:build !noasm

package ppm

import (
	"unsafe"

	"github.com/entrobench/entrobench/plugins/internal/vector"
	"github.com/entrobench/entrobench/sdk/model"
)

//go:generate go run ./gen -out gen_amd64.s -stubs gen_amd64.go -pkg ppm

func sift[S model.Symbol](s *sieve, symbols []S, counts *[maxEntries]uint8, ruledOut []S, symbol int) (place, open int) {
	if unsafe.Sizeof(S(0)) > 1 || !vector.Available {
		return siftPortable(s, symbols, counts, ruledOut, symbol)
	}
	// A context of bytes has every symbol of the longer ones, so the last of those rules out all.
	return siftAVX2(&s.ends[1], firstByte(symbols), len(symbols), &counts[0], firstByte(ruledOut), len(ruledOut), int16(symbol)), len(symbols) - len(ruledOut)
}

func firstByte[S model.Symbol](symbols []S) *byte {
	return (*byte)(unsafe.Pointer(unsafe.SliceData(symbols)))
}

func locate(s *sieve, target uint32) int {
	if vector.Available {
		return locateAVX2(&s.ends[1], uint16(target))
	}
	return locatePortable(s, target)
}
