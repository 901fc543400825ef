package golib

import (
	"math"
	"slices"

	"github.com/klauspost/compress/s2"

	"github.com/entrobench/entrobench/sdk"
)

// S2 extends Snappy with longer matches and repeat offsets.
var S2 = s2Encoder("s2", "S2 blocks, from klauspost/compress", s2.Encode, s2.EncodeBetter, s2.EncodeBest)

// Snappy writes blocks that any Snappy decoder reads.
var Snappy = s2Encoder("go-snappy", "Snappy blocks, from klauspost/compress", s2.EncodeSnappy, s2.EncodeSnappyBetter, s2.EncodeSnappyBest)

func s2Encoder(name, doc string, levels ...s2Codec) sdk.Encoder {
	return sdk.Encoder{
		Name:     name,
		Doc:      doc,
		Library:  klauspost,
		Params:   []sdk.Param{sdk.Int("level", 1, 1, len(levels), "fast, better, best")},
		MaxInput: math.MaxInt32 - 16, // some levels keep positions in an int32
		New:      func(p sdk.Params) (sdk.Codec, error) { return levels[p.Int("level")-1], nil },
	}
}

// A s2Codec is one of the library's encoders, which overwrite dst.
type s2Codec func(dst, src []byte) []byte

func (c s2Codec) Encode(dst, src []byte) ([]byte, error) {
	dst = slices.Grow(dst, s2.MaxEncodedLen(len(src)))
	return dst[:len(dst)+len(c(dst[len(dst):cap(dst)], src))], nil
}

func (s2Codec) Decode(dst, src []byte) ([]byte, error) {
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
