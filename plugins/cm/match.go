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
	latest    []uint32 // places, by hash
	slot      uint64   // of the latest symbols
	candidate int
	// next is the place of the expected symbol, and length how many before it agree.
	next, length int
}

var places model.Pool[uint32]

func newMatcher(length int) matcher {
	return matcher{history: make([]byte, long, long+min(length, 1<<24)), latest: places.Get(min(1<<bits.Len(uint(length/4)), 1<<24))}
}

func (m *matcher) release() { places.Put(m.latest) }

// rewind goes back to before the first symbol.
func (m *matcher) rewind() { *m = matcher{history: m.history[:long], latest: m.latest} }

// grade is 0 without a match.
func (m *matcher) grade() int {
	return min((m.length+long)/long, matchGrades-1) & int(-int64(m.length)>>63)
}

func (m *matcher) guess(otherwise int) int {
	if m.length == 0 {
		return otherwise
	}
	return int(m.history[m.next])
}

func (m *matcher) context(previous int) uint64 {
	return uint64(m.guess(0)*matchGrades+m.grade())<<8 | uint64(previous)
}

func (m *matcher) add(symbol byte, recent uint64) {
	m.history = append(m.history, symbol)
	if m.length++; m.history[m.next] != symbol || m.length == 1 {
		m.length = 0
	}
	m.next++
	// A place is looked up one symbol late, and compared one later still, so that neither waits for memory.
	now := len(m.history)
	if candidate := m.candidate + 2; m.length < long && candidate >= long && candidate < now {
		if length := m.agree(candidate, now); length > max(m.length, short-1) {
			m.next, m.length = candidate, length
		}
	}
	m.candidate, m.latest[m.slot] = int(m.latest[m.slot]), uint32(now-1)
	m.slot = recent << 16 * golden >> 40 & uint64(len(m.latest)-1)
	vector.Prefetch(&m.latest[m.slot])
	vector.Prefetch((*uint32)(unsafe.Pointer(&m.history[min(m.candidate, now-1)])))
}

// agree returns how many symbols before two places are the same, up to long.
func (m *matcher) agree(a, b int) int {
	same := func(back int) int {
		return bits.LeadingZeros64(binary.LittleEndian.Uint64(m.history[a-back:])^binary.LittleEndian.Uint64(m.history[b-back:])) / 8
	}
	n := same(8)
	return n + same(16)*(n/8)
}
