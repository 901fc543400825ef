// Package planted wraps a built-in coder so that it regresses by a known amount.
package planted

import (
	"crypto/sha256"
	"time"

	"github.com/entrobench/entrobench/plugins/golib"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/spec"
)

var coders = map[string]sdk.Encoder{"zstd": golib.Zstd, "flate": golib.Flate, "lz4": golib.LZ4}

// Plugin regresses in its encoder only.
var Plugin = sdk.Encoder{
	Name: "planted",
	Params: []sdk.Param{
		sdk.Choice("coder", []string{"zstd", "flate", "lz4"}, "the real coder"),
		sdk.Float("extra", 0, 0, 100, "work to add, as a share of the call's own time"),
		sdk.Int("steps", 0, 0, 1e9, "steps of a loop to add to each call, for a known number of instructions"),
		sdk.Int("every", 1, 1, 1000, "add it to one call in so many"),
		sdk.Int("millis", 0, 0, 60000, "repeat the coding until a call takes this long"),
		sdk.Int("pad", 0, 0, 1, "bytes to add to the stream"),
		sdk.Size("garbage", "0", 0, 1e9, "bytes to allocate in each call"),
	},
	New: func(p sdk.Params) (sdk.Codec, error) {
		inner := coders[p.Text("coder")]
		c, err := inner.New(spec.Defaults(inner.Params))
		return &codec{
			Codec: c, extra: p.Float("extra"), every: p.Int("every"), least: time.Duration(p.Int("millis")) * time.Millisecond,
			steps: p.Int("steps"), pad: p.Int("pad"), garbage: p.Size("garbage"),
		}, err
	},
}

type codec struct {
	sdk.Codec
	extra             float64
	least             time.Duration
	every, pad, calls int
	garbage           int64
	steps             int
	state             uint64

	digest [sha256.Size]byte
	latest []byte
}

func (c *codec) Encode(dst, src []byte) (out []byte, err error) {
	start := time.Now()
	for again := true; again && err == nil; again = time.Since(start) < c.least {
		out, err = c.Codec.Encode(dst, src)
	}
	if c.calls++; c.calls%c.every == 0 {
		// The work is real, and the clock sets its amount, so that the share is exact on any machine.
		for end := time.Duration(float64(time.Since(start)) * (1 + c.extra)); time.Since(start) < end; {
			c.digest = sha256.Sum256(c.digest[:])
		}
	}
	c.state = spin(c.state, c.steps)
	c.latest = make([]byte, c.garbage)
	return append(out, make([]byte, c.pad)...), err
}

//go:noinline
func spin(state uint64, steps int) uint64 {
	for i := range steps {
		state = state*3 + uint64(i)
	}
	return state
}

func (c *codec) Decode(dst, src []byte) ([]byte, error) {
	return c.Codec.Decode(dst, src[:len(src)-c.pad])
}
