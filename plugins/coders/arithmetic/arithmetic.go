// Package arithmetic holds the arithmetic coders whose models only count.
package arithmetic

import (
	"errors"
	"slices"

	"github.com/entrobench/entrobench/plugins/coders/kt"
	"github.com/entrobench/entrobench/plugins/internal/count"
	"github.com/entrobench/entrobench/plugins/internal/weights"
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
	// A table mixes two counts, which lose 2^−fast and 2^−slow of themselves in each
	// period. The fast one ends up half the size of the slow one.
	fast, slow = 1, 5
	step       = 1 << 8
)

// codec deals the bytes to several coders, so that one can divide while another
// looks up. Its stream is the static table, if any, and their codes.
type codec struct {
	static bool
	table  arith.Table
	// latest counts the bytes since the table was built.
	latest, recent, lasting [256]uint32
	done                    int
}

// Each coder's end costs about three bytes.
func codersFor(n int) []*arith.Coder { return make([]*arith.Coder, 2<<min(n>>14, 1)) }

func (c *codec) Encode(dst, src []byte) ([]byte, error) {
	return frame.Encode(dst, len(src), func(dst []byte) ([]byte, error) {
		if *c = (codec{static: c.static}); c.static {
			var t weights.Table
			w, counts := prefix.Writer{Bytes: dst}, count.Bytes(src)
			weights.Set(&t, &counts)
			t.Write(&w)
			dst = w.Finish()
			c.setStatic(&t)
		}
		coders := codersFor(len(src))
		for i := range coders {
			coders[i] = arith.NewEncoder(make([]byte, 0, len(src)/len(coders)+period))
		}
		for len(src) > 0 {
			n := min(c.next(false), len(src))
			c.table.Encode(coders, src[:n])
			c.learn(src[:n])
			src = src[n:]
		}
		for _, coder := range coders[1:] {
			dst = frame.AppendPart(dst, coder.Finish())
		}
		return append(dst, coders[0].Finish()...), nil
	})
}

func (c *codec) Decode(dst, src []byte) ([]byte, error) {
	left, src, err := frame.Length(src)
	if left == 0 {
		return dst, err
	}
	if *c = (codec{static: c.static}); c.static {
		var t weights.Table
		r := &prefix.Reader{Bytes: src}
		if t.Read(r); r.Overrun() {
			return nil, frame.ErrDamaged
		}
		src = r.Finish()
		c.setStatic(&t)
		c.table.Index()
	}
	dst = slices.Grow(dst, min(left, 8*len(src)))
	coders := codersFor(left)
	for i := range coders[1:] {
		var part []byte
		part, src, err = frame.Part(src) // after an error, so do the rest
		coders[i+1] = arith.NewDecoder(part)
	}
	for coders[0] = arith.NewDecoder(src); left > 0 && err == nil; {
		n := min(c.next(true), left)
		dst, left = slices.Grow(dst, n)[:len(dst)+n], left-n
		c.table.Decode(coders, dst[len(dst)-n:])
		if c.learn(dst[len(dst)-n:]); coders[0].Overrun() {
			err = frame.ErrDamaged
		}
	}
	return dst, err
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
	if c.done < period { // too early to forget
		for b, n := range &c.latest {
			c.lasting[b] += n << (slow - fast - 1)
			total += c.lasting[b]
		}
	} else {
		for b, n := range &c.latest {
			recent, lasting := c.recent[b]>>fast+n<<(slow-fast-1), c.lasting[b]-c.lasting[b]>>slow+n
			c.recent[b], c.lasting[b], total = recent, lasting, total+recent+lasting
		}
	}
	// Each byte keeps a floor, which shrinks as the counts fill.
	floor := max(1, arith.One/256*16/uint32(16+min(c.done, arith.One)))
	scale := uint64(arith.One-256*floor) << 32 / uint64(max(total, 1))
	var start uint32
	for b := range &c.latest {
		start += floor + uint32(uint64(c.recent[b]+c.lasting[b])*scale>>32)
		c.table.Starts[b+1] = start
	}
	if c.latest = [256]uint32{}; decoding {
		c.table.Index()
	}
	return min(max(c.done/3, 16), period) &^ 3
}

func (c *codec) learn(data []byte) {
	if c.done += len(data); !c.static {
		for _, b := range data {
			c.latest[b] += step
		}
	}
}
