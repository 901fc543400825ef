package cm

import (
	"github.com/entrobench/entrobench/sdk/arith"
	"github.com/entrobench/entrobench/sdk/model"
)

// A row has a weight, in 16384ths, for each input and lane.
type row = [maxInputs]lanes

// A mixer weighs the buckets of one step. Each weight is the sum of three, which
// are chosen by different clues, and so learns from all steps that share one.
type mixer struct {
	byMatch    [(maxContexts + 1) * matchGrades * 2]row
	byPrevious [256 * 2]row
	byNode     [32 * 4]row
	logits     lanes // as model.Squash takes them
	inputs     inputs
	chosen     [3]*row
	lesson     lesson
	steps      uint32
}

// A lesson is what a step showed.
type lesson struct {
	// misses holds each bit less its chance, in 32768ths.
	misses [4]int16
	digit  int
	rate   int16 // of the weights
}

func (m *mixer) start(contexts int) {
	m.inputs.start(contexts)
	for i := range m.byMatch {
		for context := range contexts {
			for lane := range m.byMatch[i][context] {
				m.byMatch[i][context][lane] = int16(45_000 / max(contexts, 6))
			}
		}
	}
}

func (m *mixer) mix(match, previous, node int) {
	m.chosen[0], m.chosen[1], m.chosen[2] = &m.byMatch[match], &m.byPrevious[previous], &m.byNode[node%len(m.byNode)]
	mix(&m.logits, &m.inputs, &m.chosen)
}

// code codes a digit of up to four bits, and returns it.
func (m *mixer) code(c *arith.Coder, width, digit int) int {
	var misses [4]int16
	lane := 1
	for level := range width {
		chance := model.Squash(int32(m.logits[lane&15]))
		bit := c.Bit(uint32(chance), digit>>((width-1-level)&3)&1)
		misses[level&3], lane = int16((int32(bit)<<16-chance)/2), lane<<1|bit
	}
	m.lesson.misses, m.lesson.digit = misses, lane<<(4-width)&15
	return lane - 1<<width
}

// learn moves weights and buckets down the gradient of the log-loss, the weights by steps that shrink with time.
func (m *mixer) learn() {
	const halved = 40_000 // steps
	m.steps = min(m.steps+1, 1<<30)
	m.lesson.rate = int16(160 + 1000*halved/(halved+m.steps))
	learn(&m.inputs, &m.chosen, &m.lesson)
}

// plus and times are as a vector unit does them: one saturates, and the other takes b in 32768ths.
func plus(a, b int16) int16  { return int16(min(max(int32(a)+int32(b), -1<<15), 1<<15-1)) }
func times(a, b int16) int16 { return int16((int32(a)*int32(b) + 1<<14) >> 15) }

func mixPortable(logits *lanes, in *inputs, rows *[3]*row) {
	*logits = lanes{}
	for i := range in.contexts + 1 {
		a, b, c := &rows[0][i], &rows[1][i], &rows[2][i]
		for lane, x := range &in.values[i] {
			logits[lane] = plus(logits[lane], times(x, plus(plus(a[lane], b[lane]), c[lane])))
		}
	}
	for lane, sum := range logits {
		logits[lane] = min(max(sum>>3, -model.MaxLogit), model.MaxLogit)
	}
}

func learnPortable(in *inputs, rows *[3]*row, l *lesson) {
	for i := range in.contexts + 1 {
		b := in.values[i]
		for level, miss := range l.misses {
			lane, sign := (16|l.digit)>>(4-level), int16(l.digit>>(3-level)&1*2-1)
			x, count := b[lane], b[lane]&maxCount
			for _, r := range rows {
				r[i][lane] = plus(r[i][lane], times(x, times(miss, l.rate)))
			}
			had := plus(x, x)>>12 ^ sign>>1
			step := sign * int16(surprise[had&15]) * int16(rules[i][pace][count])
			step = plus(step, times(miss, int16(rules[i][blame][count])<<5))
			b[lane] = plus(x&^maxCount|8, step)&^maxCount | min(count+1, maxCount)
		}
		*in.homes[i] = b
	}
}
