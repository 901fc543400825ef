package cm

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/entrobench/entrobench/plugins/internal/vector"
	"github.com/entrobench/entrobench/sdk/model"
)

const (
	matchGrades = 4
	// A match is at least short, and is not traded for another once it is long.
	short, long = 6, 16
)

// A matcher expects what followed the last time that the latest symbols occurred.
type matcher struct {
	history   []byte   // each symbol's low byte, after long zeros
	wide      []uint32 // the same but whole, if the alphabet is larger than bytes
	latest    []uint32 // places, by hash
	slot      uint64   // of the latest symbols
	candidate int
	// next is the place of the expected symbol, and length how many before it agree.
	next, length int
}

var places model.Pool[uint32]

func newMatcher(s model.Shape) matcher {
	m := matcher{history: make([]byte, long, long+min(s.Length, 1<<24)), latest: places.Get(min(1<<bits.Len(uint(s.Length/4)), 1<<24))}
	if s.Alphabet > 256 {
		m.wide = make([]uint32, long)
	}
	return m
}

func (m *matcher) release() { places.Put(m.latest) }

// rewind goes back to before the first symbol.
func (m *matcher) rewind() {
	*m = matcher{history: m.history[:long], wide: m.wide[:min(len(m.wide), long)], latest: m.latest}
}

// grade is 0 without a match, and then rises with its length.
func (m *matcher) grade() int { return min(m.length, 1) + min(m.length/long, matchGrades-2) }

func (m *matcher) guess(otherwise int) int {
	switch {
	case m.length == 0:
		return otherwise
	case m.wide != nil:
		return int(m.wide[m.next])
	}
	return int(m.history[m.next])
}

func (m *matcher) add(symbol int, recent uint64) {
	if m.history = append(m.history, byte(symbol)); m.wide != nil {
		m.wide = append(m.wide, uint32(symbol))
	}
	if m.length > 0 && m.history[m.next] == byte(symbol) {
		m.next, m.length = m.next+1, m.length+1
	} else {
		m.length = 0
	}
	// A place is looked up one symbol late, and compared one later still, so that neither waits for memory.
	now := len(m.history)
	if candidate := m.candidate + 2; m.length < long && candidate >= long && candidate < now {
		if length := m.agree(candidate, now); length > max(m.length, short-1) {
			m.next, m.length = candidate, length
		}
	}
	m.candidate, m.latest[m.slot] = int(m.latest[m.slot]), uint32(now-1)
	m.slot = ((recent << (64 - 8*short)) * golden >> 40) & uint64(len(m.latest)-1)
	vector.Prefetch((*byte)(unsafe.Pointer(&m.latest[m.slot])))
	vector.Prefetch(&m.history[min(m.candidate, now-1)])
}

// agree returns how many symbols before two places are the same, up to long.
func (m *matcher) agree(a, b int) int {
	same := func(back int) int {
		return bits.LeadingZeros64(binary.LittleEndian.Uint64(m.history[a-back:])^binary.LittleEndian.Uint64(m.history[b-back:])) / 8
	}
	n := same(8)
	return n + same(16)*(n/8)
}
