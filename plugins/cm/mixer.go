package cm

import "github.com/entrobench/entrobench/sdk/model"

const (
	maxInputs = 32
	selectors = 3
	// Weights have this many bits after the point.
	weightBits = 16
)

type row = [maxInputs]int32

// A mixer weighs its inputs in several ways, each with the weights that a small
// context selects, and takes the mean of the logits.
type mixer struct {
	inputs row
	groups int // of eight inputs
	sets   [selectors][256]row
	chosen [selectors]*row
	sums   [4]int32
	seen   int32
}

func newMixer(inputs int) *mixer {
	m := &mixer{groups: (inputs + 7) / 8}
	m.inputs[0] = 256
	var start row
	for i := 1; i < inputs; i++ {
		start[i] = P[5] * 8 / int32(inputs)
	}
	for s := range m.sets {
		for i := range m.sets[s] {
			m.sets[s][i] = start
		}
	}
	return m
}

// mix returns the chance of a 1, out of 65536.
func (m *mixer) mix(contexts [selectors]uint32) int32 {
	for s, context := range contexts {
		m.chosen[s] = &m.sets[s][context&255]
	}
	dot(&m.sums, &m.inputs, &m.chosen, m.groups)
	return model.Squash((m.sums[0]>>2 + m.sums[1]>>2 + m.sums[2]>>2) / selectors >> (weightBits - 2))
}

// learn moves each set of weights down the gradient of its own log-loss, by steps that shrink with time.
func (m *mixer) learn(bit int) {
	m.seen = min(m.seen+1, 1<<28)
	rate := P[1] + P[0]*4<<12/(1<<12+m.seen>>(P[2]&31))
	for s := range selectors {
		m.sums[s] = (int32(bit)<<16 - model.Squash(m.sums[s]>>weightBits)) * rate >> 6
	}
	train(&m.sums, &m.inputs, &m.chosen, m.groups)
}

func dotPortable(sums *[4]int32, inputs *row, weights *[selectors]*row, groups int) {
	for s, w := range weights {
		var sum int32
		for i, x := range inputs[:8*groups] {
			sum += x * w[i]
		}
		sums[s] = sum
	}
}

func trainPortable(errors *[4]int32, inputs *row, weights *[selectors]*row, groups int) {
	for s, w := range weights {
		for i, x := range inputs[:8*groups] {
			w[i] += (x*errors[s] + 1<<13) >> 14
		}
	}
}
