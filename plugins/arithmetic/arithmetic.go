// Package arithmetic holds the arithmetic coders whose models only count.
package arithmetic

import (
	"errors"
	"slices"

	"github.com/entrobench/entrobench/plugins/internal/count"
	"github.com/entrobench/entrobench/plugins/internal/weights"
	"github.com/entrobench/entrobench/plugins/kt"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/arith"
	"github.com/entrobench/entrobench/sdk/frame"
	"github.com/entrobench/entrobench/sdk/model"
	"github.com/entrobench/entrobench/sdk/prefix"
)

// Arith either learns its counts as it goes, or sends them first.
var Arith = sdk.Encoder{
	Name: "arith",
	Doc:  "arithmetic coding with counted frequencies",
	Params: []sdk.Param{
		sdk.Choice("mode", []string{"adaptive", "static"}, "static is a two-part code, of order 0"),
		sdk.Int("order", 0, 0, 8, "bytes of context"),
	},
	New: func(p sdk.Params) (sdk.Codec, error) {
		switch static, order := p.Text("mode") == "static", p.Int("order"); {
		case order == 0:
			return &codec{static: static}, nil
		case static:
			return nil, errors.New("mode=static has order 0 only; rans has a static order 1")
		default:
			// Most bytes never occur in a given context, so one that does weighs much.
			return sdk.ModelCodec(func(s model.Shape) (model.Model, error) { return kt.New(s, order, 64, 1e9), nil }), nil
		}
	},
}

const (
	// period is how many bytes an adaptive table serves. Building one for each
	// byte would take many times longer, and gain under a percent.
	period = 256
	// Counts lose 2^−forget of themselves in each period, and an occurrence adds step.
	forget, step = 3, 1 << 8
)

// codec deals the bytes to two coders, so that one can divide while the other
// looks up. Its stream is the static table, if any, and the two codes.
type codec struct {
	static bool
	coders [2]*arith.Coder
	table  arith.Table
	counts [256]uint32
	done   int
}

func (c *codec) Encode(dst, src []byte) ([]byte, error) {
	return frame.Encode(dst, len(src), func(dst []byte) ([]byte, error) {
		if c.static {
			var t weights.Table
			w, counts := prefix.Writer{Bytes: dst}, count.Bytes(src)
			weights.Set(&t, &counts)
			t.Write(&w)
			dst = w.Finish()
			c.setStatic(&t)
		}
		c.start(arith.NewEncoder(make([]byte, 0, len(src)/2)), arith.NewEncoder(make([]byte, 0, len(src)/2)))
		for len(src) > 0 {
			n := min(c.next(false), len(src))
			c.table.Encode(c.coders, src[:n])
			c.learn(src[:n])
			src = src[n:]
		}
		return append(frame.AppendPart(dst, c.coders[0].Finish()), c.coders[1].Finish()...), nil
	})
}

func (c *codec) Decode(dst, src []byte) ([]byte, error) {
	left, src, err := frame.Length(src)
	if left == 0 {
		return dst, err
	}
	if c.static {
		var t weights.Table
		r := &prefix.Reader{Bytes: src}
		if t.Read(r); r.Overrun() {
			return nil, frame.ErrDamaged
		}
		src = r.Finish()
		c.setStatic(&t)
		c.table.Index()
	}
	first, second, err := frame.Part(src)
	dst = slices.Grow(dst, min(left, 8*len(src)))
	for c.start(arith.NewDecoder(first), arith.NewDecoder(second)); left > 0 && err == nil; {
		n := min(c.next(true), left)
		dst, left = slices.Grow(dst, n)[:len(dst)+n], left-n
		c.table.Decode(c.coders, dst[len(dst)-n:])
		if c.learn(dst[len(dst)-n:]); c.coders[0].Overrun() || c.coders[1].Overrun() {
			err = frame.ErrDamaged
		}
	}
	return dst, err
}

func (c *codec) start(first, second *arith.Coder) {
	c.coders, c.counts, c.done = [2]*arith.Coder{first, second}, [256]uint32{}, 0
}

func (c *codec) setStatic(t *weights.Table) {
	var shares [256]weights.Share
	var sizes [256]uint32
	for _, s := range t.Scale(&shares, 16) {
		sizes[s.Byte] = s.Size
	}
	for b, size := range sizes {
		c.table.Starts[b+1] = c.table.Starts[b] + size
	}
}

// next readies the table, and returns how many bytes it is to serve: few at first, while it has most to learn.
func (c *codec) next(decoding bool) int {
	if c.static {
		return 16 * period
	}
	var total uint32
	for _, n := range &c.counts {
		total += n
	}
	// Each byte keeps a floor, which shrinks as the counts fill.
	floor := max(1, arith.One/256*32/uint32(32+min(c.done, arith.One)))
	scale, shift := uint64(arith.One-256*floor)<<32/uint64(max(total, 1)), 32
	if c.done >= period<<forget {
		shift = forget
	}
	var start uint32
	for b, n := range &c.counts {
		start += floor + uint32(uint64(n)*scale>>32)
		c.table.Starts[b+1], c.counts[b] = start, n-uint32(uint64(n)>>(shift&63))
	}
	if decoding {
		c.table.Index()
	}
	return min(max(c.done/4, 16), period) &^ 1
}

func (c *codec) learn(data []byte) {
	if c.done += len(data); !c.static {
		for _, b := range data {
			c.counts[b] += step
		}
	}
}
