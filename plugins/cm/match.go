package cm

import (
	"math/bits"

	"github.com/entrobench/entrobench/sdk/model"
)

// A matcher expects what followed the last time that the latest symbols occurred.
type matcher struct {
	history []int32
	latest  []uint32 // places, by hash
	// next is the place of the expected symbol, and length how many before it agree.
	next, length int
	expected     int // after a 1, or 0 if there is no match

	trust [64][2]counter // by length and expected bit
	used  *counter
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
	*input = m.used.logit()
	return uint32(min(m.length/4+1, 5) + min(m.length/32, 2))
}

func (m *matcher) learn(bit int) { m.used.learn(bit) }

func (m *matcher) add(symbol, width int, hash uint64) {
	m.history = append(m.history, int32(symbol))
	if m.next, m.length = m.next+1, m.length+1; m.expected != 1<<width|symbol {
		m.length = 0
	}
	now, latest := len(m.history), &m.latest[hash>>32&uint64(len(m.latest)-1)]
	if candidate := int(*latest); m.length < 16 && candidate != m.next {
		length := 0
		for length < min(candidate, 63) && m.history[candidate-1-length] == m.history[now-1-length] {
			length++
		}
		if length > m.length {
			m.next, m.length = candidate, length
		}
	}
	if *latest, m.expected = uint32(now), 0; m.length > 0 {
		m.expected = 1<<width | int(m.history[m.next])
	}
}
