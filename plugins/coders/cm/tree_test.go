package cm

import (
	"slices"
	"testing"
)

func TestCommonSymbolsTakeOneStep(t *testing.T) {
	var sample []uint32
	for range 1000 {
		sample = append(sample, 'e', ' ', 't')
	}
	tree := newTree(256, sample)
	for symbol, d := range tree.digits {
		if common := slices.Contains(sample, uint32(symbol)); d.more() == common {
			t.Errorf("symbol %d has digits %x", symbol, d)
		}
	}
}

func TestWithoutASampleDigitsAreNibbles(t *testing.T) {
	tree := newTree(256, nil)
	for symbol, d := range tree.digits {
		if first := tree.digits[symbol&0xf0].first(); d.first() != first || d.rest() != digits(16|symbol&15) {
			t.Errorf("symbol %#x has digits %x", symbol, d)
		}
	}
}
