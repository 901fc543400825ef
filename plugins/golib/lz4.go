package golib

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/pierrec/lz4/v4"

	"github.com/entrobench/entrobench/sdk"
)

// lz4MaxRatio follows from the format: a byte adds at most 255 to a match.
const lz4MaxRatio = 255

// LZ4 writes the input's length, which the block format lacks, and one block.
var LZ4 = sdk.Encoder{
	Name:           "go-lz4",
	Doc:            "LZ4 blocks, from pierrec/lz4",
	Library:        "github.com/pierrec/lz4/v4",
	Params:         []sdk.Param{sdk.Int("level", 0, 0, 9, "0 is fast, 1 to 9 are LZ4 HC")},
	MaxInput:       0x7E000000, // the format's limit
	DictionarySize: 64 << 10,
	New: func(p sdk.Params) (sdk.Codec, error) {
		if level := p.Int("level"); level > 0 {
			return &lz4Codec{compress: (&lz4.CompressorHC{Level: lz4.Level1 << (level - 1)}).CompressBlock}, nil
		}
		fast := new(lz4.Compressor)
		return &lz4Codec{compress: fast.CompressBlock, fast: fast}, nil
	},
}

type lz4Codec struct {
	compress func(src, dst []byte) (int, error)
	// fast is nil at the levels of HC.
	fast       *lz4.Compressor
	dictionary []byte
}

func (c *lz4Codec) Prime(dictionary []byte) error {
	if c.fast == nil {
		return errors.New("only level 0 takes one")
	}
	c.dictionary = dictionary
	c.compress = func(src, dst []byte) (int, error) { return c.fast.CompressBlockWithDict(src, dst, dictionary) }
	return nil
}

func (c *lz4Codec) Encode(dst, src []byte) ([]byte, error) {
	dst = binary.AppendUvarint(dst, uint64(len(src)))
	if len(src) == 0 {
		return dst, nil
	}
	dst = slices.Grow(dst, lz4.CompressBlockBound(len(src)))
	n, err := c.compress(src, dst[len(dst):cap(dst)])
	return dst[:len(dst)+n], err
}

func (c *lz4Codec) Decode(dst, src []byte) ([]byte, error) {
	size, n := binary.Uvarint(src)
	if n <= 0 || size > lz4MaxRatio*uint64(len(src)) {
		return nil, errors.New("damaged length")
	}
	if size == 0 {
		return dst, nil // the library would write to a nil buffer
	}
	dst = slices.Grow(dst, int(size))
	n, err := lz4.UncompressBlockWithDict(src[n:], dst[len(dst):][:size], c.dictionary)
	if err == nil && uint64(n) != size {
		err = errors.New("truncated block")
	}
	return dst[:len(dst)+n], err
}
