// Package dictionary trains raw dictionaries: bytes that a coder takes as if they came before each input.
//
// The method is that of Liao, Petri, Moffat and Wirth, "Effective construction of relative Lempel-Ziv
// dictionaries" (2016). It cuts the records into epochs, and takes from each the segment
// whose k-mers, of those not yet covered, are in the most records.
package dictionary

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
)

const (
	kmerSize    = 8
	segmentSize = 512
	// Counts are kept by a hash of this many bits, whose collisions cost little.
	hashBits = 20
)

type segment struct {
	text  []byte
	score uint64
}

type trainer struct {
	// records holds, by hash, the number of records that have a k-mer. It is 0 for one that is covered.
	records []uint32
	// inWindow holds how often each k-mer is in the segment in hand.
	inWindow []uint16
}

// Train returns a dictionary of at most size bytes. The same records always give the same one.
func Train(records [][]byte, size int) ([]byte, error) {
	t := trainer{countRecords(records), make([]uint16, 1<<hashBits)}
	text := slices.Concat(records...)
	epochs := max(1, size/segmentSize)
	var segments []segment
	for epoch := range slices.Chunk(text, max(segmentSize, len(text)/epochs+1)) {
		if best := t.bestSegment(epoch); best.score > 0 {
			t.cover(best.text)
			segments = append(segments, best)
		}
	}
	if len(segments) == 0 {
		return nil, errors.New("the records are too short to learn from")
	}
	// The best come last, where they are nearest to the input and so cheapest to point at.
	slices.SortStableFunc(segments, func(a, b segment) int { return cmp.Compare(a.score, b.score) })
	var trained []byte
	for _, s := range segments {
		trained = append(trained, s.text...)
	}
	return trained[max(0, len(trained)-size):], nil
}

func hash(kmer []byte) uint64 {
	const goldenRatio = 0x9E3779B97F4A7C15
	return binary.LittleEndian.Uint64(kmer) * goldenRatio >> (64 - hashBits)
}

// countRecords counts a k-mer once for each record, since a coder finds the repeats within one by itself.
func countRecords(records [][]byte) []uint32 {
	counts, lastRecord := make([]uint32, 1<<hashBits), make([]int32, 1<<hashBits)
	for i, record := range records {
		for at := 0; at+kmerSize <= len(record); at++ {
			if h := hash(record[at:]); lastRecord[h] != int32(i+1) {
				lastRecord[h] = int32(i + 1)
				counts[h]++
			}
		}
	}
	return counts
}

// bestSegment slides a window over the epoch, and scores each distinct k-mer in it once.
func (t *trainer) bestSegment(epoch []byte) (best segment) {
	var score uint64
	drop := func(at int) {
		h := hash(epoch[at:])
		if t.inWindow[h]--; t.inWindow[h] == 0 {
			score -= uint64(t.records[h])
		}
	}
	start := 0
	for end := kmerSize; end <= len(epoch); end++ {
		h := hash(epoch[end-kmerSize:])
		if t.inWindow[h]++; t.inWindow[h] == 1 {
			score += uint64(t.records[h])
		}
		if end-start > segmentSize {
			drop(start)
			start++
		}
		if score > best.score {
			best = segment{epoch[start:end], score}
		}
	}
	for ; start+kmerSize <= len(epoch); start++ {
		drop(start)
	}
	return best
}

func (t *trainer) cover(text []byte) {
	for at := 0; at+kmerSize <= len(text); at++ {
		t.records[hash(text[at:])] = 0
	}
}
