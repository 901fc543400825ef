package golib

import (
	"errors"
	"slices"

	"github.com/klauspost/compress/fse"
	"github.com/klauspost/compress/huff0"

	"github.com/entrobench/entrobench/sdk"
)

// Huff0 is Huffman coding in four streams.
var Huff0 = sdk.Encoder{
	Name:    "huff0",
	Doc:     "order-0 Huffman in 128 KiB blocks, from klauspost/compress",
	Library: klauspost,
	New: func(sdk.Params) (sdk.Codec, error) {
		return blocks{&huffman{huff0.Scratch{Reuse: huff0.ReusePolicyNone}}}, nil
	},
}

// FSE is table-based ANS.
var FSE = sdk.Encoder{
	Name:    "fse",
	Doc:     "order-0 tANS in 128 KiB blocks, from klauspost/compress",
	Library: klauspost,
	New:     func(sdk.Params) (sdk.Codec, error) { return blocks{&tans{}}, nil },
}

type huffman struct {
	scratch huff0.Scratch
}

func (h *huffman) pack(src []byte) ([]byte, error) {
	out, _, err := huff0.Compress4X(src, &h.scratch)
	return out, translate(err, huff0.ErrIncompressible, huff0.ErrUseRLE)
}

func (h *huffman) unpack(dst, src []byte, size int) ([]byte, error) {
	table, src, err := huff0.ReadTable(src, &h.scratch)
	if err != nil {
		return nil, err
	}
	start := len(dst)
	dst = slices.Grow(dst, size)
	out, err := table.Decoder().Decompress4X(dst[start:start:start+size], src)
	return dst[:start+len(out)], err
}

type tans struct {
	scratch fse.Scratch
}

func (t *tans) pack(src []byte) ([]byte, error) {
	out, err := fse.Compress(src, &t.scratch)
	return out, translate(err, fse.ErrIncompressible, fse.ErrUseRLE)
}

func (t *tans) unpack(dst, src []byte, size int) ([]byte, error) {
	t.scratch.DecompressLimit = size + 8 // the library checks it loosely
	out, err := fse.Decompress(src, &t.scratch)
	return append(dst, out...), err
}

func translate(err, incompressible, run error) error {
	switch {
	case errors.Is(err, incompressible):
		return errIncompressible
	case errors.Is(err, run):
		return errRun
	}
	return err
}
