package golib

import (
	"compress/lzw"
	"io"

	"github.com/entrobench/entrobench/sdk"
)

// LZW has codes of up to 12 bits, as in GIF.
var LZW = sdk.Encoder{
	Name:    "lzw",
	Doc:     "12-bit LZW, from Go's standard library",
	Library: sdk.StandardLibrary,
	New: func(sdk.Params) (sdk.Codec, error) {
		writer, reader := new(lzw.Writer), new(lzw.Reader)
		return &streamCodec{
			Writer: func(w io.Writer, _ int) (io.WriteCloser, error) {
				writer.Reset(w, lzw.LSB, 8)
				return writer, nil
			},
			Reader: func(r io.Reader) (io.Reader, error) {
				reader.Reset(r, lzw.LSB, 8)
				return reader, nil
			},
		}, nil
	},
}
