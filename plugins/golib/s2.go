package golib

import (
	"fmt"
	"math"
	"slices"

	"github.com/klauspost/compress/s2"

	"github.com/entrobench/entrobench/sdk"
)

// S2 extends Snappy with longer matches and repeat offsets.
var S2 = s2Encoder("s2", "S2 blocks, from klauspost/compress", s2.MaxDictSize, s2.Encode, s2.EncodeBetter, s2.EncodeBest)

// Snappy writes blocks that any Snappy decoder reads.
var Snappy = s2Encoder("go-snappy", "Snappy blocks, from klauspost/compress", 0, s2.EncodeSnappy, s2.EncodeSnappyBetter, s2.EncodeSnappyBest)

// A s2Level is one of the library's encoders, which overwrite dst.
type s2Level func(dst, src []byte) []byte

func s2Encoder(name, doc string, dictionarySize int64, levels ...s2Level) sdk.Encoder {
	return sdk.Encoder{
		Name:           name,
		Doc:            doc,
		Library:        klauspost,
		Params:         []sdk.Param{sdk.Int("level", 1, 1, len(levels), "fast, better, best")},
		MaxInput:       math.MaxInt32 - 16, // some levels keep positions in an int32
		DictionarySize: dictionarySize,
		New: func(p sdk.Params) (sdk.Codec, error) {
			level := p.Int("level") - 1
			return &s2Codec{level, levels[level], s2.Decode}, nil
		},
	}
}

type s2Codec struct {
	level  int
	encode s2Level
	decode func(dst, src []byte) ([]byte, error)
}

// Prime takes raw content.
func (c *s2Codec) Prime(content []byte) error {
	d := s2.MakeDict(content, nil)
	if d == nil {
		return fmt.Errorf("it must have at least %d bytes", s2.MinDictSize)
	}
	c.encode, c.decode = []s2Level{d.Encode, d.EncodeBetter, d.EncodeBest}[c.level], d.Decode
	return nil
}

func (c *s2Codec) Encode(dst, src []byte) ([]byte, error) {
	dst = slices.Grow(dst, s2.MaxEncodedLen(len(src)))
	return dst[:len(dst)+len(c.encode(dst[len(dst):cap(dst)], src))], nil
}

func (c *s2Codec) Decode(dst, src []byte) ([]byte, error) {
	size, err := s2.DecodedLen(src)
	if err != nil {
		return nil, err
	}
	if cap(dst)-len(dst) < size {
		// Left to the library, the pages that a damaged header asks for stay untouched.
		out, err := c.decode(nil, src)
		if err != nil || len(dst) == 0 {
			return out, err
		}
		return append(dst, out...), nil
	}
	_, err = c.decode(dst[len(dst):len(dst)+size], src)
	return dst[:len(dst)+size], err
}
