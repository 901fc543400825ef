package golib

import (
	"github.com/klauspost/compress/zstd"

	"github.com/entrobench/entrobench/sdk"
)

// Zstd has the library's four levels, not the 22 of the C tool, so that no two
// settings are the same coder.
var Zstd = sdk.Encoder{
	Name:    "go-zstd",
	Doc:     "Zstandard frames without a checksum, from klauspost/compress",
	Library: klauspost,
	Params:  []sdk.Param{sdk.Int("level", 2, 1, 4, "near the C tool's 1, 3, 7 and 11")},
	New: func(p sdk.Params) (sdk.Codec, error) {
		// EncodeAll and DecodeAll use one goroutine; more would only be more state to warm.
		encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.EncoderLevel(p.Int("level"))),
			zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false), zstd.WithZeroFrames(true))
		if err != nil {
			return nil, err
		}
		decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(false))
		return zstdCodec{encoder, decoder}, err
	},
}

type zstdCodec struct {
	encoder *zstd.Encoder
	decoder *zstd.Decoder
}

func (c zstdCodec) Encode(dst, src []byte) ([]byte, error) { return c.encoder.EncodeAll(src, dst), nil }
func (c zstdCodec) Decode(dst, src []byte) ([]byte, error) { return c.decoder.DecodeAll(src, dst) }
