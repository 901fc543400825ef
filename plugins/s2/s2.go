// Package s2 wraps klauspost's S2 and Snappy block formats.
package s2

import (
	"math"
	"slices"

	"github.com/klauspost/compress/s2"

	"github.com/entrobench/entrobench/sdk"
)

// S2 extends Snappy with longer matches and repeat offsets.
var S2 = encoder("s2", "S2 blocks, from klauspost/compress", s2.Encode, s2.EncodeBetter, s2.EncodeBest)

// Snappy writes blocks that any Snappy decoder reads.
var Snappy = encoder("snappy", "Snappy blocks, from klauspost/compress", s2.EncodeSnappy, s2.EncodeSnappyBetter, s2.EncodeSnappyBest)

func encoder(name, doc string, levels ...codec) sdk.Encoder {
	return sdk.Encoder{
		Name:     name,
		Doc:      doc,
		Params:   []sdk.Param{sdk.Int("level", 1, 1, len(levels), "fast, better, best")},
		MaxInput: math.MaxInt32 - 16, // some levels keep positions in an int32
		New:      func(p sdk.Params) (sdk.Codec, error) { return levels[p.Int("level")-1], nil },
	}
}

// A codec is one of the library's encoders, which overwrite dst.
type codec func(dst, src []byte) []byte

func (c codec) Encode(dst, src []byte) ([]byte, error) {
	dst = slices.Grow(dst, s2.MaxEncodedLen(len(src)))
	return dst[:len(dst)+len(c(dst[len(dst):cap(dst)], src))], nil
}

func (codec) Decode(dst, src []byte) ([]byte, error) {
	size, err := s2.DecodedLen(src)
	if err != nil {
		return nil, err
	}
	if cap(dst)-len(dst) < size {
		// Left to the library, the pages that a damaged header asks for stay untouched.
		out, err := s2.Decode(nil, src)
		if err != nil || len(dst) == 0 {
			return out, err
		}
		return append(dst, out...), nil
	}
	_, err = s2.Decode(dst[len(dst):len(dst)+size], src)
	return dst[:len(dst)+size], err
}
