package cm

import "github.com/entrobench/entrobench/sdk/model"

const (
	// Three inputs for each lane come first, and the rest of a fourth group of eight is unused.
	matchInput = 3 * lanes
	biasInput  = matchInput + 1
	selectors  = 3
	// Weights have this many bits after the point.
	weightBits = 16
)

type row = [4 * lanes]int32

// A mixer weighs its inputs in several ways, each with the weights that a small
// context selects, and then weighs those.
type mixer struct {
	inputs row
	sets   [selectors][256]row
	chosen [selectors]*row
	sums   [4]int32
	final  [selectors]int32
	logit  int32
	seen   int32
}

func (m *mixer) start() {
	m.inputs[biasInput] = 256
	var first row
	for i := range biasInput {
		first[i] = 1 << weightBits / 11
	}
	for s := range m.sets {
		m.final[s] = 1 << weightBits / selectors
		for i := range m.sets[s] {
			m.sets[s][i] = first
		}
	}
}

// mix returns the logit of a 1.
func (m *mixer) mix(a, b, c uint32) int32 {
	m.chosen[0], m.chosen[1], m.chosen[2] = &m.sets[0][a&255], &m.sets[1][b&255], &m.sets[2][c&255]
	dot(&m.sums, &m.inputs, &m.chosen)
	m.logit = (m.sums[0]*m.final[0] + m.sums[1]*m.final[1] + m.sums[2]*m.final[2]) >> weightBits
	return m.logit
}

// learn moves each set of weights down the gradient of its own log-loss, by steps that shrink with time.
func (m *mixer) learn(bit int) {
	miss := int32(bit)<<16 - model.Squash(m.logit)
	if m.seen = min(m.seen+1, 1<<28); max(miss, -miss) < 256 {
		return // too near to be worth the time
	}
	rate := 2 + 17<<12/(1<<12+m.seen>>5)
	var errors [4]int32
	for s := range selectors {
		m.final[s] += (m.sums[s]*miss + 1<<16) >> 17
		errors[s] = (int32(bit)<<16 - model.Squash(m.sums[s])) * rate >> 6
	}
	train(&errors, &m.inputs, &m.chosen)
}

func dotPortable(sums *[4]int32, inputs *row, weights *[selectors]*row) {
	for s, w := range weights {
		var sum int32
		for i, x := range inputs {
			sum += x * w[i]
		}
		sums[s] = sum >> weightBits
	}
}

func trainPortable(errors *[4]int32, inputs *row, weights *[selectors]*row) {
	for s, w := range weights {
		for i, x := range inputs {
			w[i] += (x*errors[s] + 1<<13) >> 14
		}
	}
}
