package ngram

import "math"

// discount is the usual one of Kneser and Ney.
const discount = 0.75

// A smoother predicts a value from contexts, the longest first, with interpolated
// Kneser–Ney counts: a shorter context counts a value once for each longer one that has it.
type smoother struct {
	counts   map[event]int32
	contexts map[context]tally
}

// A context is up to two numbers. Its level tells contexts of different lengths apart.
type context struct{ level, a, b int32 }

type event struct {
	context
	value int32
}

type tally struct{ total, distinct int32 }

func newSmoother() smoother { return smoother{map[event]int32{}, map[context]tally{}} }

// learn reports whether the value is new even to the shortest context.
func (s smoother) learn(value int32, contexts ...context) bool {
	for _, c := range contexts {
		t, e := s.contexts[c], event{c, value}
		s.counts[e]++
		first := s.counts[e] == 1
		if t.total++; first {
			t.distinct++
		}
		if s.contexts[c] = t; !first {
			return false
		}
	}
	return true
}

// bits returns the cost of a value that would cost base with no context at all.
// It stays in logarithms, since a long word's base chance would underflow.
func (s smoother) bits(value int32, base float64, contexts ...context) float64 {
	direct, passed := 0.0, 1.0
	for _, c := range contexts {
		if t := s.contexts[c]; t.total > 0 {
			direct += passed * max(float64(s.counts[event{c, value}])-discount, 0) / float64(t.total)
			passed *= discount * float64(t.distinct) / float64(t.total)
		}
	}
	if direct == 0 {
		return base - math.Log2(passed)
	}
	return -math.Log2(direct + passed*math.Exp2(-base))
}

// A speller gives a chance to every string, byte by byte and then its end.
type speller struct{ smoother }

const end = 256

func (speller) each(text string, f func(value int32, contexts ...context)) {
	a, b := int32(end), int32(end)
	for i := range len(text) + 1 {
		value := int32(end)
		if i < len(text) {
			value = int32(text[i])
		}
		f(value, context{2, a, b}, context{1, 0, b}, context{})
		a, b = b, value
	}
}

func (s speller) learn(text string) {
	s.each(text, func(value int32, contexts ...context) { s.smoother.learn(value, contexts...) })
}

func (s speller) bits(text string) (bits float64) {
	s.each(text, func(value int32, contexts ...context) { bits += s.smoother.bits(value, math.Log2(end+1), contexts...) })
	return bits
}

// A vocabulary predicts strings, and spells out those that it has not seen.
type vocabulary struct {
	smoother
	spelling speller
	ids      map[string]int32
	spelled  map[int32]float64 // the cost of each spelling that was asked for
}

func newVocabulary() *vocabulary {
	return &vocabulary{newSmoother(), speller{newSmoother()}, map[string]int32{}, map[int32]float64{}}
}

func (v *vocabulary) id(text string) int32 {
	if v.ids[text] == 0 {
		v.ids[text] = int32(len(v.ids) + 1)
	}
	return v.ids[text]
}

// take learns a string or, once all is learned, returns its cost.
func (v *vocabulary) take(learning bool, text string, contexts ...context) (id int32, bits float64) {
	if id = v.id(text); learning {
		if v.learn(id, contexts...) {
			v.spelling.learn(text)
		}
		return id, 0
	}
	if v.spelled[id] == 0 {
		v.spelled[id] = v.spelling.bits(text)
	}
	return id, v.bits(id, v.spelled[id], contexts...)
}
