package cm

import (
	"math/bits"

	"github.com/entrobench/entrobench/plugins/internal/vector"
	"github.com/entrobench/entrobench/sdk/model"
)

// A matcher expects what followed the last time that the latest symbols occurred.
type matcher struct {
	history   []uint32
	latest    []uint32 // places, by hash
	slot      uint64   // of the latest symbols
	candidate int
	// next is the place of the expected symbol, and length how many before it agree.
	next, length int
	expected     int // after a 1, or 0 if there is no match

	trust [64][2]int32 // chances, by length and expected bit
	used  *int32
}

func newMatcher(length int) *matcher {
	return &matcher{latest: model.Table[uint32](min(1<<bits.Len(uint(length)), 1<<24))}
}

// predict sets an input, and returns one of 8 grades of its strength.
func (m *matcher) predict(coded, place int, input *int32) (strength uint32) {
	if m.expected>>(place+1) != coded {
		*input, m.used = 0, &m.trust[0][0]
		return 0
	}
	m.used = &m.trust[min(m.length, 63)][m.expected>>place&1]
	*input = logit(*m.used)
	return uint32(min(m.length/4+1, 5) + min(m.length/32, 2))
}

func (m *matcher) learn(bit int) { *m.used = learned(*m.used, bit) }

func (m *matcher) add(symbol, width int, hash uint64) {
	m.history = append(m.history, uint32(symbol))
	if m.next, m.length = m.next+1, m.length+1; m.expected != 1<<width|symbol {
		m.length = 0
	}
	// A place is looked up one symbol late, and compared one later still, so that neither waits for memory.
	now := len(m.history)
	if candidate := m.candidate + 1; m.length < 16 && candidate != m.next && candidate < now {
		length := 0
		for length < min(candidate, 63) && m.history[candidate-1-length] == m.history[now-1-length] {
			length++
		}
		if length > m.length {
			m.next, m.length = candidate, length
		}
	}
	m.candidate, m.latest[m.slot] = int(m.latest[m.slot])+1, uint32(now-1)
	m.slot = hash >> 32 & uint64(len(m.latest)-1)
	vector.Prefetch(&m.latest[m.slot])
	vector.Prefetch(&m.history[m.candidate-1])
	if m.expected = 0; m.length > 0 {
		m.expected = 1<<width | int(m.history[m.next])
	}
}
