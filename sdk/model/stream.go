package model

import (
	"slices"

	"github.com/entrobench/entrobench/sdk/arith"
	"github.com/entrobench/entrobench/sdk/frame"
)

// A Symbol is a byte, or the ID of a symbol of any other kind.
type Symbol interface{ byte | int32 }

// A Maker makes a fresh model for one input.
type Maker func(Shape) (Model, error)

// Cost returns the model's log-loss on the symbols, in bits, and releases the model.
func Cost[S Symbol](m Model, symbols []S) float64 {
	defer release(m)
	c := arith.NewMeter()
	for _, s := range symbols {
		m.Code(c, int(s))
	}
	return c.Bits()
}

// Encode appends the number of symbols and their arithmetic code.
func Encode[S Symbol](dst []byte, symbols []S, alphabet int, fresh Maker) ([]byte, error) {
	return frame.Encode(dst, len(symbols), func(dst []byte) ([]byte, error) {
		m, err := fresh(Shape{alphabet, len(symbols)})
		if err != nil {
			return nil, err
		}
		defer release(m)
		c := arith.NewEncoder(dst)
		for _, s := range symbols {
			m.Code(c, int(s))
		}
		return c.Finish(), nil
	})
}

// Decode appends the symbols that Encode was given.
func Decode[S Symbol](dst []S, src []byte, alphabet int, fresh Maker) ([]S, error) {
	n, src, err := frame.Length(src)
	if n == 0 {
		return dst, err
	}
	m, err := fresh(Shape{alphabet, n})
	if err != nil {
		return nil, err
	}
	dst = slices.Grow(dst, min(n, 8*len(src))) // a damaged length shows before it costs memory
	for c := arith.NewDecoder(src); n > 0; n-- {
		if dst = append(dst, S(m.Code(c, -1))); c.Overrun() {
			return nil, frame.ErrDamaged // to release m would touch all the tables that the length asked for
		}
	}
	release(m)
	return dst, nil
}
