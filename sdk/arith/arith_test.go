package arith

import (
	"math"
	"math/rand"
	"slices"
	"testing"
	"testing/quick"
)

func TestWorkedExample(t *testing.T) {
	c := NewMeter()
	for _, symbol := range []int{1, 0, 2, 2, 5} { // eaii#
		c.Choose([]uint32{2, 3, 1, 2, 1, 1}, symbol)
	}
	if math.Abs(c.Bits()-14.02) > 0.005 {
		t.Errorf("%v bits", c.Bits())
	}
}

// play takes random steps of every kind, with chances from even to extreme.
func play(c *Coder, seed int64, decoding bool) (choices []int) {
	r := rand.New(rand.NewSource(seed))
	known := func(choice int) int {
		if decoding {
			return -1
		}
		return choice
	}
	for range r.Intn(300) {
		total := 1 + r.Uint32()>>(1+r.Intn(31))
		choices = append(choices,
			c.Bit(1+r.Uint32()%(One-1)>>r.Intn(16), known(r.Intn(2))),
			c.Choose([]uint32{1, total, 7}, known(r.Intn(3))),
			int(uniform(c, total, uint32(known(int(total-1)>>r.Intn(2))))))
	}
	return choices
}

func TestStreamsDecodeAndCostWhatTheMeterSays(t *testing.T) {
	err := quick.Check(func(seed int64) bool {
		encoder, meter := NewEncoder([]byte{255}), NewMeter()
		choices := play(encoder, seed, false)
		play(meter, seed, false)
		stream := encoder.Finish()
		decoder, excess := NewDecoder(stream[1:]), float64(8*len(stream[1:]))-meter.Bits()
		return stream[0] == 255 && slices.Equal(play(decoder, seed, true), choices) && !decoder.Overrun() && excess > -0.01 && excess < 16.01
	}, &quick.Config{MaxCount: 2000, Rand: rand.New(rand.NewSource(1))})
	if err != nil {
		t.Error(err)
	}
}

// uniform codes one of n equally likely numbers, as a model would with Begin and End.
func uniform(c *Coder, n, x uint32) uint32 {
	if target := c.Begin(n); target != Unknown {
		x = target
	}
	c.End(x, 1)
	return x
}
