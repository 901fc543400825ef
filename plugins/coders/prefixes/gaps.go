package prefixes

import (
	"math"
	"slices"

	"github.com/entrobench/entrobench/plugins/internal/count"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/frame"
	"github.com/entrobench/entrobench/sdk/prefix"
)

var unitParam = sdk.Choice("unit", []string{"auto", "bit", "byte"}, "what a symbol is; auto takes the shorter stream")

// Elias needs no parameter, and pays for that on gaps of one typical size.
var Elias = sdk.Encoder{
	Name:   "elias",
	Doc:    "Elias codes for the gaps between rare symbols",
	Params: []sdk.Param{sdk.Choice("code", []string{"gamma", "delta"}, "delta suits longer gaps"), unitParam},
	New:    func(p sdk.Params) (sdk.Codec, error) { return gaps{code: p.Text("code"), unit: p.Text("unit")}, nil },
}

// Golomb is the best prefix code for the gaps of a memoryless source.
var Golomb = sdk.Encoder{
	Name:   "golomb",
	Doc:    "Golomb codes for the gaps between rare symbols",
	Params: []sdk.Param{sdk.Int("m", 0, 0, 1<<30, "the divisor; 0 fits it to the input"), unitParam},
	New:    func(p sdk.Params) (sdk.Codec, error) { return gaps{"golomb", p.Text("unit"), uint64(p.Int("m"))}, nil },
}

// gaps writes, for each symbol but the commonest, how many of those came before
// it, and then which it is in a Huffman code. A last gap reaches the end.
type gaps struct {
	code, unit string
	m          uint64
}

func (g gaps) Encode(dst, src []byte) ([]byte, error) {
	return frame.Encode(dst, len(src), func(dst []byte) ([]byte, error) {
		var best []byte
		for unit, width := range map[string]int{"bit": 1, "byte": 8} {
			if g.unit != unit && g.unit != "auto" {
				continue
			}
			if stream := g.write(src, width); best == nil || len(stream) < len(best) || len(stream) == len(best) && width == 8 {
				best = stream
			}
		}
		return append(dst, best...), nil
	})
}

func (g gaps) write(src []byte, width int) []byte {
	counts, n := count.Bytes(src), uint64(8*len(src)/width)
	weights := counts[:]
	if width == 1 {
		ones := count.Ones(src)
		weights = []uint64{n - ones, ones}
	}
	common := slices.Index(weights, slices.Max(weights))
	var w prefix.Writer
	w.Write(uint64(width-1), 3)
	w.Write(uint64(common), width)
	if g.code == "golomb" {
		if g.m == 0 { // the median gap, as Gallager and Van Voorhis round it
			p := float64(weights[common]) / float64(n+1)
			g.m = uint64(max(1, math.Ceil(-math.Log1p(p)/math.Log(p))))
		}
		w.Delta(g.m)
	}
	weights[common] = 0
	var rare prefix.Code
	rare.Set(prefix.Huffman(weights, longest))
	rare.WriteTable(&w)
	var gap uint64
	for _, b := range src {
		for shift := 8 - width; shift >= 0; shift -= width {
			if symbol := int(b) >> shift & (1<<width - 1); symbol == common {
				gap++
			} else {
				g.writeGap(&w, gap)
				rare.Write(&w, symbol)
				gap = 0
			}
		}
	}
	g.writeGap(&w, gap)
	return w.Finish()
}

func (g gaps) writeGap(w *prefix.Writer, gap uint64) {
	switch g.code {
	case "gamma":
		w.Gamma(gap + 1)
	case "delta":
		w.Delta(gap + 1)
	default:
		w.Golomb(gap, g.m)
	}
}

func (g gaps) readGap(r *prefix.Reader) uint64 {
	switch g.code {
	case "gamma":
		return r.Gamma() - 1
	case "delta":
		return r.Delta() - 1
	}
	return r.Golomb(g.m)
}

func (g gaps) Decode(dst, src []byte) ([]byte, error) {
	return decodeBits(dst, src, func(dst []byte, n int, r *prefix.Reader) []byte {
		width := int(r.Read(3)) + 1
		common := r.Read(width)
		if g.code == "golomb" {
			g.m = r.Delta()
		}
		var rare prefix.Code
		rare.ReadTable(r, 1<<width)
		out := prefix.Writer{Bytes: dst}
		for left := uint64(8 * n / width); ; left-- {
			gap := g.readGap(r)
			if gap > left || r.Overrun() {
				return dst
			}
			for range gap {
				out.Write(common, width)
			}
			if left -= gap; left == 0 {
				return out.Finish()
			}
			out.Write(uint64(rare.Read(r)), width)
		}
	})
}
