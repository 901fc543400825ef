package golib

import (
	"bytes"
	"hash/crc32"

	"github.com/klauspost/compress/zstd"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/dictionary"
)

// Zstd has the library's four levels, not the 22 of the C tool, so that no two
// settings are the same coder.
var Zstd = sdk.Encoder{
	Name:           "go-zstd",
	Doc:            "Zstandard frames without a checksum, from klauspost/compress",
	Library:        klauspost,
	Params:         []sdk.Param{sdk.Int("level", 2, 1, 4, "near the C tool's 1, 3, 7 and 11")},
	DictionarySize: 110 << 10,
	New: func(p sdk.Params) (sdk.Codec, error) {
		c := &zstdCodec{level: zstd.EncoderLevel(p.Int("level"))}
		return c, c.start(nil, nil)
	},
}

type zstdCodec struct {
	level   zstd.EncoderLevel
	encoder *zstd.Encoder
	decoder *zstd.Decoder
}

func (c *zstdCodec) start(encoding []zstd.EOption, decoding []zstd.DOption) (err error) {
	// EncodeAll and DecodeAll use one goroutine; more would only be more state to warm.
	encoding = append(encoding,
		zstd.WithEncoderLevel(c.level), zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false), zstd.WithZeroFrames(true))
	if c.encoder, err = zstd.NewWriter(nil, encoding...); err != nil {
		return err
	}
	c.decoder, err = zstd.NewReader(nil, append(decoding, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(false))...)
	return err
}

// zstdDictionaryMagic starts a dictionary that has tables. Any other is raw content, as in libzstd.
const zstdDictionaryMagic = "\x37\xA4\x30\xEC"

func (c *zstdCodec) Prime(content []byte) error {
	encoding, decoding := zstd.WithEncoderDictRaw(0, content), zstd.WithDecoderDictRaw(0, content)
	if bytes.HasPrefix(content, []byte(zstdDictionaryMagic)) {
		encoding, decoding = zstd.WithEncoderDict(content), zstd.WithDecoderDicts(content)
	}
	return c.start([]zstd.EOption{encoding}, []zstd.DOption{decoding})
}

func (*zstdCodec) Train(records [][]byte, size int) ([]byte, error) {
	// The format keeps the numbers below firstID for a registry.
	const tableRoom, firstID = 240, 1 << 15
	history, err := dictionary.Train(records, size-tableRoom)
	if err != nil {
		return nil, err
	}
	return zstd.BuildDict(zstd.BuildDictOptions{
		ID:         firstID + crc32.ChecksumIEEE(history)>>2,
		Contents:   records,
		History:    history,
		Offsets:    [3]int{1, 4, 8},
		CompatV155: true,
		Level:      zstd.SpeedDefault,
	})
}

func (c *zstdCodec) Encode(dst, src []byte) ([]byte, error) {
	return c.encoder.EncodeAll(src, dst), nil
}
func (c *zstdCodec) Decode(dst, src []byte) ([]byte, error) { return c.decoder.DecodeAll(src, dst) }
