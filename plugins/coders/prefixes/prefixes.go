// Package prefixes holds the coders that give each symbol a whole number of bits.
package prefixes

import (
	"errors"

	"github.com/entrobench/entrobench/plugins/internal/count"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/frame"
	"github.com/entrobench/entrobench/sdk/prefix"
)

// Fixed is the code that knows only which bytes occur.
var Fixed = sdk.Encoder{
	Name: "fixed",
	Doc:  "⌈log₂ D⌉ bits for each of D distinct bytes",
	New:  func(sdk.Params) (sdk.Codec, error) { return plain(prefix.Fixed), nil },
}

// Shannon is within a bit of the entropy, like Huffman's code, but not the best such code.
var Shannon = sdk.Encoder{
	Name: "shannon",
	Doc:  "⌈log₂ 1/p⌉ bits for each byte",
	New:  func(sdk.Params) (sdk.Codec, error) { return plain(prefix.Shannon), nil },
}

// Huffman has a fast form for bytes, and a general one with a dictionary.
var Huffman = sdk.Encoder{
	Name: "huffman",
	Doc:  "canonical, length-limited Huffman codes",
	Params: []sdk.Param{
		sdk.Int("k", 1, 1, 64, "bytes in a symbol"),
		sdk.Bool("words", false, "take words, and what lies between them, for symbols"),
	},
	New: func(p sdk.Params) (sdk.Codec, error) {
		switch k := p.Int("k"); {
		case p.Bool("words") && k > 1:
			return nil, errors.New("takes k or words, not both")
		case p.Bool("words"):
			return dictionary(firstWord), nil
		case k > 1:
			return dictionary(func(text []byte) int { return min(k, len(text)) }), nil
		}
		return &striped{}, nil
	},
}

// plain codes the whole input with the lengths that it gives for the counts of bytes.
type plain func(weights []uint64) []uint8

func (lengths plain) Encode(dst, src []byte) ([]byte, error) {
	return frame.Encode(dst, len(src), func(dst []byte) ([]byte, error) {
		var code prefix.Code
		w, counts := prefix.Writer{Bytes: dst}, count.Bytes(src)
		code.Set(lengths(counts[:]))
		code.WriteTable(&w)
		for _, b := range src {
			code.Write(&w, int(b))
		}
		return w.Finish(), nil
	})
}

func (plain) Decode(dst, src []byte) ([]byte, error) {
	return decodeBits(dst, src, func(dst []byte, n int, r *prefix.Reader) []byte {
		var code prefix.Code
		for code.ReadTable(r, 256); n > 0 && !r.Overrun(); n-- {
			dst = append(dst, byte(code.Read(r)))
		}
		return dst
	})
}

// decodeBits has read append the n bytes of a framed stream, unless it overruns.
func decodeBits(dst, src []byte, read func(dst []byte, n int, r *prefix.Reader) []byte) ([]byte, error) {
	n, src, err := frame.Length(src)
	if n == 0 {
		return dst, err
	}
	r, end := &prefix.Reader{Bytes: src}, len(dst)+n
	if dst = read(dst, n, r); r.Overrun() || len(dst) != end {
		return nil, frame.ErrDamaged
	}
	return dst, nil
}
