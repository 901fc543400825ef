package verify

import (
	"bytes"
	"slices"
	"testing"

	"github.com/entrobench/entrobench/sdk"
)

// A faultyCopy copies, but for the faults that it is given.
type faultyCopy struct {
	losesQ, overwrites bool
	// stamps, if set, counts the streams of all instances, and each stream starts with the count.
	stamps *byte
}

func (c faultyCopy) Encode(dst, src []byte) ([]byte, error) {
	if c.stamps != nil {
		*c.stamps++
		dst = append(dst, *c.stamps)
	}
	return append(dst, src...), nil
}

func (c faultyCopy) Decode(dst, src []byte) ([]byte, error) {
	switch {
	case c.losesQ:
		src = bytes.ReplaceAll(src, []byte("q"), nil)
	case c.overwrites:
		dst = dst[:0]
	case c.stamps != nil:
		src = src[1:]
	}
	return append(dst, src...), nil
}

func TestChecksFindAndShrinkAFailure(t *testing.T) {
	for _, c := range []struct {
		codec        faultyCopy
		check, input string
	}{
		{faultyCopy{losesQ: true}, "random", "q"},
		{faultyCopy{stamps: new(byte)}, "determinism", ""},
		{faultyCopy{overwrites: true}, "append", ""},
	} {
		subject := Subject{Open: func() (sdk.Codec, func(), error) { return c.codec, func() {}, nil }}
		var result Result
		first := slices.IndexFunc(Checks, func(check Check) bool {
			result = check.Run(subject)
			return result.Err != nil
		})
		if first < 0 {
			t.Errorf("%+v passed every check", c.codec)
		} else if name := Checks[first].Name; name != c.check || string(result.Input) != c.input {
			t.Errorf("%+v failed %s on %q, want %s on %q", c.codec, name, result.Input, c.check, c.input)
		}
	}
}
