package lz78

import (
	"math/bits"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/frame"
	"github.com/entrobench/entrobench/sdk/prefix"
)

// Encoder is the textbook code: the i-th phrase is an earlier one in ⌈log₂ i⌉ bits, and a byte.
var Encoder = sdk.Encoder{
	Name:     "lz78",
	Doc:      "Lempel–Ziv phrases, with role=encoder",
	MaxInput: 1 << 32,
	New:      func(sdk.Params) (sdk.Codec, error) { return codec{}, nil },
}

type codec struct{}

func (codec) Encode(dst, src []byte) ([]byte, error) {
	return frame.Encode(dst, len(src), func(dst []byte) ([]byte, error) {
		w, phrases := prefix.Writer{Bytes: dst}, uint(0)
		parse(src, func(earlier uint32, last byte) {
			w.Write(uint64(earlier)<<8|uint64(last), bits.Len(phrases)+8)
			phrases++
		})
		return w.Finish(), nil
	})
}

func (codec) Decode(dst, src []byte) ([]byte, error) {
	n, src, err := frame.Length(src)
	// Phrase i is dst[ends[i]:ends[i+1]].
	r, ends := prefix.Reader{Bytes: src}, []int{len(dst), len(dst)}
	for len(dst) < ends[0]+n {
		code := r.Read(bits.Len(uint(len(ends)-2)) + 8)
		earlier := int(code >> 8)
		if earlier > len(ends)-2 || r.Overrun() {
			return nil, frame.ErrDamaged
		}
		dst = append(append(dst, dst[ends[earlier]:ends[earlier+1]]...), byte(code))
		ends = append(ends, len(dst))
	}
	return dst, err
}
